//! Queries fit in the stack that the manual promises. One that does not aborts the tests, naming its thread.

use crate::concave::Columns;
use crate::fingerprint::digest::Digests;
use crate::fingerprint::inputs::{Regime, Source};
use crate::fingerprint::queries::{ask_everything, of_a_pair, of_one_shape};
use crate::voxels::cells_in;
use geom_engine::prelude::*;

const PROMISED_BYTES: usize = 256 << 10;

/// `shape` at the bottom of as many compounds as there may be, each with a tree to descend.
fn nested<T: Real>(shape: AnyShape<T>, source: &mut Source) -> AnyShape<T> {
    (0..Compound::<T>::MAX_DEPTH).fold(shape, |inner, _| {
        let specks = (0..20).map(|_| AnyShape::from(source.point::<T>()));
        Compound::new(specks.chain([inner])).unwrap().into()
    })
}

/// A solid of about a hundred triangles.
fn globe<T: Real>(source: &mut Source) -> AnyShape<T> {
    let points: Vec<Point3<T>> = (0..50).map(|_| source.direction::<T>().normalize().into()).collect();
    let hull = ConvexHull::new(&points).unwrap();
    TriMesh::new_solid(hull.vertices().to_vec(), hull.triangles().to_vec()).unwrap().into()
}

/// Curved pairs that overlap run EPA, and those that just touch reach the exact stage.
pub fn ask_on_a_stack_of<T: Real>(bytes: usize) {
    let mut source = Source::new(0, Regime::General);
    let leaves = [
        globe(&mut source),
        source.hull().into(),
        source.obb().into(),
        source.axial(Cylinder::new).into(),
        Convex::new(source.ellipsoid::<T>()).unwrap().into(),
        Voxels::new(Vector3::repeat(T::of(0.4)), cells_in([-2; 3], [2; 3]).chain([[9, 0, 0]]))
            .unwrap()
            .into(),
        Concave::new(Columns::new(1, true)).unwrap().into(),
    ];
    let centered =
        leaves.map(|leaf| leaf.translated(&-leaf.mass_properties(T::one()).unwrap().center_of_mass.coords));
    let shapes = centered.map(|leaf| nested(leaf, &mut source));
    let ask = move || {
        let mut digests = Digests::default();
        for (index, a) in shapes.iter().enumerate() {
            of_one_shape(a, &mut source, &mut digests);
            for b in &shapes[index..] {
                let contact = a.contact(b, T::INFINITY).unwrap();
                of_a_pair(a, b, &mut source, &mut digests);
                of_a_pair(a, &b.translated(&(contact.normal * contact.depth)), &mut source, &mut digests);
            }
        }
        // Every pair of kinds, in the regime of exact ties and in the one that only big integers settle.
        for regime in [Regime::Lattice, Regime::Huge] {
            ask_everything::<T>(&mut Source::new(0, regime), &mut digests);
        }
    };
    let thread = std::thread::Builder::new().name(format!("a stack of {bytes} bytes")).stack_size(bytes);
    thread.spawn(ask).unwrap().join().unwrap();
}

fn queries_fit_in_the_promised_stack<T: Real>() {
    ask_on_a_stack_of::<T>(PROMISED_BYTES);
}

in_both_precisions!(queries_fit_in_the_promised_stack);
