//! Triangles for any loop in space, with no new vertex.

use geom_core::internal::V;

/// A loop of up to this many vertices gets the triangles of least area, which takes cubic time.
const SHORT: usize = 10;

/// Adds triangles whose boundary is the loop. A long one is halved across its shortest diagonal.
pub fn span(points: &[V], vertices: &[u32], triangles: &mut Vec<[u32; 3]>) {
    let count = vertices.len();
    if count <= SHORT {
        return of_least_area(points, vertices, triangles);
    }
    let half = count / 2;
    let diagonal = |from: &usize| {
        (points[vertices[*from] as usize] - points[vertices[from + half] as usize]).norm_squared()
    };
    let from = (0..count - half).min_by(|a, b| diagonal(a).total_cmp(&diagonal(b))).unwrap_or_default();
    span(points, &vertices[from..=from + half], triangles);
    span(points, &[&vertices[from + half..], &vertices[..=from]].concat(), triangles);
}

/// By dynamic programming, after Barequet and Sharir.
fn of_least_area(points: &[V], vertices: &[u32], triangles: &mut Vec<[u32; 3]>) {
    let point = |place: usize| points[vertices[place] as usize];
    // For the part of the loop between two places: its least area, and the third corner on their diagonal.
    let mut areas = [[0.0; SHORT]; SHORT];
    let mut apexes = [[0; SHORT]; SHORT];
    for last in 2..vertices.len() {
        for first in (0..last - 1).rev() {
            let with_apex = |apex: usize| {
                let own = (point(apex) - point(first)).cross(&(point(last) - point(first))).norm();
                (own + areas[first][apex] + areas[apex][last], apex)
            };
            let least = (first + 1..last).map(with_apex).min_by(|a, b| a.0.total_cmp(&b.0));
            (areas[first][last], apexes[first][last]) = least.unwrap_or_default();
        }
    }
    let mut diagonals = vec![[0, vertices.len() - 1]];
    while let Some([first, last]) = diagonals.pop() {
        if last > first + 1 {
            let apex = apexes[first][last];
            triangles.push([first, apex, last].map(|place| vertices[place]));
            diagonals.extend([[first, apex], [apex, last]]);
        }
    }
}
