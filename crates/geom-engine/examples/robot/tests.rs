use super::*;

fn arm() -> Robot {
    urdf::parse(urdf::BUILT_IN, Path::new(".")).unwrap()
}

fn placed(robot: &Robot, configuration: &[f64]) -> Vec<AnyShape<f64>> {
    let shapes = robot.links.iter().map(|link| link.shape.as_ref().unwrap());
    shapes.zip(robot.poses(configuration)).map(|(shape, pose)| shape.transformed(&pose)).collect()
}

#[test]
fn the_links_are_where_the_joints_put_them() {
    // It leans a quarter turn towards y, folds its forearm straight down, and opens its hand by 2 cm a side.
    let quarter = std::f64::consts::FRAC_PI_2;
    let poses = arm().poses(&[quarter, quarter, quarter, 0.0, 0.0, 0.02]);
    for (finger, y) in [(6, 0.43), (7, 0.47)] {
        assert!((poses[finger].translation.vector - Vector3::new(0.0, y, -0.22)).norm() < 1e-12);
    }
}

#[test]
fn no_point_moves_faster_than_its_bound() {
    let (robot, rng, mut tightest) = (arm(), &mut Rng::with_seed(2), 0.0_f64);
    for _ in 0..3_000 {
        let ends = [(); 2].map(|()| robot.random_configuration(rng));
        let (motion, time) = (Motion { from: &ends[0], to: &ends[1] }, rng.f64() * 0.99);
        let [link, other] = [(); 2].map(|()| rng.usize(..robot.links.len()));
        let point = robot.links[link]
            .shape
            .as_ref()
            .unwrap()
            .closest_point(&[(); 3].map(|()| rng.f64() - 0.5).into());
        let [before, after] = [time, time + 1e-6].map(|time| {
            let poses = robot.poses(&motion.at(time));
            poses[other].inv_mul(&poses[link]) * point
        });
        let (speed, bound) = ((after - before).norm() * 1e6, robot.max_speed(link, other, motion));
        assert!(speed <= bound + 1e-6, "{speed} over {bound}");
        tightest = tightest.max(speed / (bound + 1e-3));
    }
    assert!(tightest > 0.9, "{tightest}");
}

#[test]
fn the_verdicts_are_those_of_every_pair_at_many_times() {
    let (robot, rng) = (arm(), &mut Rng::with_seed(3));
    let slab = obstacle(&robot, rng).unwrap();
    let mut checker = Checker::new(&robot, slab.into(), 500, rng).unwrap();
    assert!(
        checker.pairs(Habit::Never).contains(&[6, 7]) && checker.pairs(Habit::Sometimes).contains(&[0, 5])
    );
    assert_eq!(checker.pairs(Habit::Always), [[3, 5]]);

    let pairs = checker.checked_pairs();
    let clearances = |configuration: &[f64]| {
        let shapes = placed(&robot, configuration);
        let of_itself = pairs.iter().map(|&[a, b]| shapes[a].distance(&shapes[b]));
        [
            of_itself.fold(f64::INFINITY, f64::min),
            shapes.iter().map(|shape| shape.distance(&slab)).fold(f64::INFINITY, f64::min),
        ]
    };
    let mut hits = [0; 2];
    for _ in 0..400 {
        let ends = [(); 2].map(|()| robot.random_configuration(rng));
        let verdicts = [checker.hits_itself(&ends[0]).unwrap(), checker.hits_obstacle(&ends[0]).unwrap()];
        assert_eq!(verdicts, clearances(&ends[0]).map(|clearance| clearance == 0.0));

        let motion = Motion { from: &ends[0], to: &ends[1] };
        let times =
            [checker.sweep_against_itself(motion).unwrap(), checker.sweep_against_obstacle(motion).unwrap()];
        for (which, first) in times.into_iter().enumerate() {
            let before =
                (0..=100).map(|step| f64::from(step) / 100.0).take_while(|time| *time < first.unwrap_or(2.0));
            assert!(before.into_iter().all(|time| clearances(&motion.at(time))[which] > 0.0));
            assert!(first.is_none_or(|time| clearances(&motion.at(time))[which] < 1e-6));
            hits[which] += usize::from(first.is_some_and(|time| time > 0.0));
        }
    }
    assert!(hits.iter().all(|count| (3..200).contains(count)), "{hits:?}");
}

#[test]
fn a_mesh_is_found_in_its_package_scaled_and_made_solid() {
    let package = std::env::temp_dir().join(format!("geom-robot-{}/spike_description", std::process::id()));
    std::fs::create_dir_all(package.join("urdf")).unwrap();
    std::fs::write(
        package.join("spike.obj"),
        "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n",
    )
    .unwrap();
    for name in ["package://spike_description/spike.obj", "package://renamed/spike.obj", "../spike.obj"] {
        let mesh = format!(r#"<geometry><mesh filename="{name}" scale="2 2 -2"/></geometry>"#);
        let text = format!(
            r#"<robot name="r"><link name="a"><collision><origin xyz="1 0 0"/>{mesh}</collision></link></robot>"#
        );
        let shape = urdf::parse(&text, &package.join("urdf")).unwrap().links.remove(0).shape.unwrap();
        assert!(
            shape.contains_point(&Point3::new(1.1, 0.1, -1.5))
                && !shape.contains_point(&Point3::new(1.1, 0.1, 0.1))
        );
    }
    std::fs::remove_dir_all(package.parent().unwrap()).unwrap();
}

#[test]
fn a_macro_in_a_comment_is_no_fault() {
    let text = urdf::BUILT_IN.replace("</robot>", "<!-- <xacro:arm/> --></robot>");
    assert_eq!(urdf::parse(&text, Path::new(".")).unwrap().links.len(), 8);
}

#[test]
fn the_obstacle_is_moved_out_of_a_wide_body() {
    let text = r#"<robot name="r"><link name="a"><collision><geometry><box size="2 1 1"/></geometry></collision></link></robot>"#;
    let robot = urdf::parse(text, Path::new(".")).unwrap();
    assert!((1.0..1.2).contains(&obstacle(&robot, &mut Rng::with_seed(1)).unwrap().min().x));
}

#[test]
fn a_faulty_file_is_refused_with_the_reason() {
    for (right, wrong, message) in [
        (r#"type="continuous""#, r#"type="floating""#, "joint pan: a Floating joint is not supported"),
        (r#"<child link="hand"/>"#, r#"<child link="paw"/>"#, "exactly one link"),
        (r#"<parent link="wrist"/>"#, r#"<parent link="ankle"/>"#, "only 5 of its 8 links hang from base"),
        (r#"lower="-2" upper="2""#, r#"lower="2" upper="-2""#, "joint shoulder: the limits 2 and -2"),
        (r#"mimic joint="grip""#, r#"mimic joint="grab""#, "mimics grab"),
        (r#"<sphere radius="0.05"/>"#, r#"<sphere radius="-1"/>"#, "link wrist: radius must not be negative"),
        (
            r#"<sphere radius="0.05"/>"#,
            r#"<mesh filename="package://p/lost.stl"/>"#,
            "package://p/lost.stl is in no folder",
        ),
        ("</robot>", "<xacro:arm/></robot>", "run `xacro`"),
    ] {
        let error =
            urdf::parse(&urdf::BUILT_IN.replace(right, wrong), Path::new(".")).err().unwrap().to_string();
        assert!(error.contains(message), "{error}");
    }
}
