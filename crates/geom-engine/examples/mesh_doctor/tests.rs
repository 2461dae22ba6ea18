use super::*;
use geom_engine::mesh::{decompose, shells};

const FACET: &str =
    "facet normal 0 0 1\nouter loop\nvertex 0 0 Z\nvertex 1 0 Z\nvertex 1 1 Z\nendloop\nendfacet\n";

/// A text as other tools save it.
fn as_others_save(text: &str) -> [Vec<u8>; 7] {
    [
        text.into(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        format!("\u{feff}{}", text.trim_end()).into(),
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        text.to_uppercase().replace(' ', "\t").into(),
        [b"# caf\xe9\n\n", text.replace('\n', " # note\n").as_bytes()].concat(),
    ]
}

#[test]
fn the_mug_is_mended_and_its_parts_come_back_from_the_file() {
    let repaired = repair(&mug::broken().unwrap()).unwrap();
    assert!(diagnosis(&repaired).len() >= 5 && repaired.shells == 2, "{repaired:?}");
    let parts = decompose(&repaired.solid, &DecomposeOptions::default()).unwrap();
    let read = mesh_file::parse("obj", to_obj(&parts).unwrap().as_bytes()).unwrap();
    assert_eq!(shells(&read).len(), parts.parts().len());
    let read = repair(&read).unwrap().solid;
    // The wall, the handle, the drink and the finger's place.
    for (at, is_mug) in [
        ([-0.9, 1.0, 0.0], true),
        ([1.46, 1.05, 0.0], true),
        ([0.0, 1.0, 0.0], false),
        ([1.15, 1.05, 0.0], false),
    ] {
        assert_eq!(
            [&repaired.solid, &read].map(|solid| solid.contains_point(&at.into())),
            [is_mug; 2],
            "at {at:?}"
        );
    }
}

#[test]
fn every_solid_of_an_stl_is_read() {
    let [first, second] = ["0", "5"].map(|z| FACET.replace('Z', z));
    let second = second.replace("normal 0", "normal -1.#IND00");
    for name in ["", " pièce 1"] {
        for bytes in
            as_others_save(&format!("solid{name}\n{first}endsolid{name}\nsolid b\n{second}endsolid\n"))
        {
            let mesh = mesh_file::parse("stl", &bytes).unwrap();
            assert_eq!((mesh.triangles().len(), mesh.distance(&Point3::new(0.75, 0.25, 7.0))), (2, 2.0));
        }
    }
    let record = [0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 1.0, 1.0, 0.0].map(f32::to_le_bytes).concat();
    let binary =
        [format!("{:80}", "solid, yet binary\n").as_bytes(), &1_u32.to_le_bytes(), &record, &[0, 0]].concat();
    assert_eq!(mesh_file::parse("stl", &binary).unwrap().vertices()[2], Point3::new(1.0, 1.0, 0.0));

    let message = |bytes: &[u8]| mesh_file::parse("stl", bytes).unwrap_err().to_string();
    assert!(message(&binary[..120]).contains("would have 134 bytes, not 120"));
    assert!(message(format!("solid\n{first}").as_bytes()).contains("endsolid"));
}

#[test]
fn a_concave_polygon_of_an_obj_stays_concave() {
    let text = "v 0 0 0\nv 3 0 0\nv 3 3 0\nv 2 3 0\nv 2 1 0\nv 1 1 0\nv 1 3 0\nv 0 3 0\nl 4 7\nusemtl\nvt 0.5\nf 8/1 7 6 5 4 3 2 1\n";
    for bytes in as_others_save(text) {
        let mesh = mesh_file::parse("obj", &bytes).unwrap();
        assert_eq!(mesh.distance(&Point3::new(1.5, 2.5, 0.0)), 0.5);
        let area = |triangle: &[u32; 3]| {
            let [a, b, c] = triangle.map(|corner| mesh.vertices()[corner as usize]);
            0.5 * (b - a).cross(&(c - a)).z
        };
        assert_eq!(mesh.triangles().iter().map(area).sum::<f64>(), -7.0);
    }
}
