//! An upright capsule that collides and slides. It is made of nothing but sweeps and one ray.

use geom_engine::prelude::*;

pub const RADIUS: f64 = 0.3;
pub const HEIGHT: f64 = 1.8;
/// It keeps this far from everything.
pub const SKIN: f64 = 0.02;
/// The tallest step that it goes up, or down without falling.
pub const STEP: f64 = 0.3;
/// The cosine of the steepest slope that it stands on: 45°.
const LEAST_UP: f64 = std::f64::consts::FRAC_1_SQRT_2;
const GRAVITY: f64 = 9.8;
/// How often one move may be turned aside.
const MOST_SLIDES: usize = 4;
/// And one move downwards, which may cross several triangles.
const MOST_SLIPS: usize = 8;
/// How far beyond an edge a ray looks for the top of a step.
const PROBE: f64 = 0.01;
/// A move that loses less than this share of its way was not blocked.
const UNHINDERED: f64 = 1e-3;

pub type Level<T> = Scene<AnyShape<T>>;

pub struct Character<T: Real> {
    /// The lowest point of the capsule.
    pub feet: Point3<T>,
    pub is_grounded: bool,
    fall_speed: T,
    /// With its feet at the origin.
    body: Capsule<T>,
}

/// Where a sweep ended.
struct Stop<T: Real> {
    feet: Point3<T>,
    impact: Option<Impact<T>>,
}

fn is_walkable<T: Real>(up: &Vector3<T>) -> bool {
    up.y >= T::of(LEAST_UP)
}

fn flat<T: Real>(vector: &Vector3<T>) -> Vector3<T> {
    Vector3::new(vector.x, T::zero(), vector.z)
}

impl<T: Real> Character<T> {
    pub fn new(feet: Point3<T>) -> Result<Self, Error> {
        let [low, high] = [RADIUS, HEIGHT - RADIUS].map(|y| Point3::from(Vector3::y() * T::of(y)));
        Ok(Self {
            feet,
            is_grounded: false,
            fall_speed: T::zero(),
            body: Capsule::new(low, high, T::of(RADIUS))?,
        })
    }

    pub fn shape(&self) -> Capsule<T> {
        self.body.translated(&self.feet.coords)
    }

    /// One frame of `seconds`, in which it wants to `walk` that far along the ground.
    pub fn update(&mut self, level: &Level<T>, walk: &Vector3<T>, seconds: T) {
        let start = self.feet;
        self.feet = self.slide(level, start, flat(walk));
        if self.is_grounded {
            let progress = |feet: &Point3<T>| flat(&(feet - start)).dot(walk);
            let is_blocked = progress(&self.feet) < walk.norm_squared() * T::of(1.0 - UNHINDERED);
            let over_step = is_blocked.then(|| self.step_up(level, start, walk)).flatten();
            let over_step = over_step.filter(|feet| progress(feet) > progress(&self.feet));
            match over_step.or_else(|| self.land(level, self.feet, T::of(STEP), start.y)) {
                Some(feet) => self.feet = feet,
                None => self.is_grounded = false,
            }
        }
        if !self.is_grounded {
            self.fall(level, seconds);
        }
    }

    fn sweep(&self, level: &Level<T>, from: Point3<T>, way: &Vector3<T>) -> Stop<T> {
        let options = SweepOptions::default().with_margin(T::of(SKIN)).ignoring_leaving();
        let impact = level.sweep(&self.body.translated(&from.coords), way, options).map(|found| found.hit);
        Stop { feet: from + way * impact.map_or(T::one(), |impact| impact.time), impact }
    }

    /// A slope that it can stand on lifts it. Anything steeper is a wall, which turns it aside.
    fn slide(&self, level: &Level<T>, mut feet: Point3<T>, walk: Vector3<T>) -> Point3<T> {
        let (mut way, mut last_wall) = (walk, None::<Vector3<T>>);
        for _ in 0..MOST_SLIDES {
            let stop = self.sweep(level, feet, &way);
            feet = stop.feet;
            let Some(Impact { time, normal, .. }) = stop.impact else { break };
            way *= T::one() - time;
            if is_walkable(&-normal) {
                way.y = -flat(&way).dot(&normal) / normal.y;
                continue;
            }
            let Some(wall) = flat(&normal).try_normalize(T::EPSILON) else { break };
            way -= wall * way.dot(&wall);
            // In a corner, each wall would send it into the other.
            if way.dot(&walk) <= T::zero() || last_wall.is_some_and(|last| way.dot(&last) > T::zero()) {
                break;
            }
            last_wall = Some(wall);
        }
        feet
    }

    /// Up, forwards and down again.
    fn step_up(&self, level: &Level<T>, start: Point3<T>, walk: &Vector3<T>) -> Option<Point3<T>> {
        let raised = self.sweep(level, start, &(Vector3::y() * T::of(STEP))).feet;
        let ahead = self.slide(level, raised, flat(walk));
        self.land(level, ahead, ahead.y - start.y + T::of(STEP), start.y)
    }

    /// Where it stands if there is ground within `depth`, which is at most a step above where its feet `were`.
    fn land(&self, level: &Level<T>, from: Point3<T>, depth: T, were: T) -> Option<Point3<T>> {
        let Stop { feet, impact } = self.descend(level, from, depth);
        impact.filter(|ground| ground.point.y <= were + T::of(STEP)).map(|_| feet)
    }

    fn fall(&mut self, level: &Level<T>, seconds: T) {
        self.fall_speed += T::of(GRAVITY) * seconds;
        let Stop { feet, impact } = self.descend(level, self.feet, self.fall_speed * seconds);
        self.feet = feet;
        if impact.is_some() {
            (self.is_grounded, self.fall_speed) = (true, T::zero());
        }
    }

    /// It slips down whatever is too steep to stand on, so the impact is on the ground.
    fn descend(&self, level: &Level<T>, mut feet: Point3<T>, depth: T) -> Stop<T> {
        let bottom = feet.y - depth;
        let (mut way, mut last_slope) = (Vector3::y() * -depth, None::<Vector3<T>>);
        for _ in 0..MOST_SLIPS {
            let stop = self.sweep(level, feet, &way);
            let Some(Impact { normal, .. }) = stop.impact.filter(|impact| !is_ground(level, impact)) else {
                return stop;
            };
            feet = stop.feet;
            // Straight down the slope, by the height that is left.
            let steepness = flat(&normal).norm_squared().max(T::of(LEAST_UP * LEAST_UP));
            way = (Vector3::y() - normal * normal.y) * ((bottom - feet.y) / steepness);
            // In a gully, it goes down the line where the two slopes meet.
            let other = last_slope.replace(normal).filter(|last| way.dot(last) > T::zero());
            if let Some(line) = other.and_then(|last| last.cross(&normal).try_normalize(T::EPSILON)) {
                way = line * way.dot(&line);
            }
        }
        Stop { feet, impact: None }
    }
}

/// The round foot meets the edge of a step at any angle, so there the slope is that of the top just beyond.
fn is_ground<T: Real>(level: &Level<T>, impact: &Impact<T>) -> bool {
    let probe = T::of(PROBE);
    let top = || {
        let inward = flat(&impact.normal).try_normalize(T::EPSILON)?;
        let down =
            Ray::new(impact.point + (inward + Vector3::y() * T::of(2.0)) * probe, -Vector3::y()).ok()?;
        level.ray_cast(&down, T::of(4.0) * probe).filter(|found| found.hit.t > T::zero())
    };
    is_walkable(&-impact.normal) || top().is_some_and(|found| is_walkable(&found.hit.normal))
}
