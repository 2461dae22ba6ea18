//! Triangles for any loop in space, with no new vertex.

use geom_core::internal::V;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Adds triangles whose boundary is the loop, by always cutting off the ear of least area. So a slit, which has ears of
/// none, gets nothing beside it.
pub fn span(points: &[V], vertices: &[u32], triangles: &mut Vec<[u32; 3]>) {
    if let [a, b, c] = *vertices {
        return triangles.push([a, b, c]);
    }
    let count = vertices.len();
    // The places of each vertex's ear, with the vertex in the middle.
    let mut ears: Vec<[usize; 3]> =
        (0..count).map(|own| [(own + count - 1) % count, own, (own + 1) % count]).collect();
    let entry = |ear: [usize; 3]| {
        let [a, b, c] = ear.map(|place| points[vertices[place] as usize]);
        // The bits of floats that are not negative are in their order.
        Reverse(((b - a).cross(&(c - a)).norm_squared().to_bits(), ear))
    };
    let mut queue: BinaryHeap<_> = ears.iter().copied().map(entry).collect();
    let mut left = count;
    while left > 2
        && let Some(Reverse((_, ear @ [before, own, after]))) = queue.pop()
    {
        if ears[own] == ear {
            triangles.push(ear.map(|place| vertices[place]));
            ears[before][2] = after;
            ears[after][0] = before;
            ears[own] = [own; 3];
            queue.extend([ears[before], ears[after]].map(entry));
            left -= 1;
        }
    }
}
