//! Loads stored shapes in a build in which serde_json has `arbitrary_precision`. `.ci/outside` runs it.

use geom_engine::prelude::*;
use serde_json::{Value, from_str, from_value, to_string};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    assert_eq!(from_str::<Value>("1.50")?.to_string(), "1.50", "the feature is off");

    // A `Value` hands over each of these numbers in another way.
    let text = r#"{"center": [-0.0, -100000000000000000000, 100000000000000000000], "radius": 0.10}"#;
    let ball = Sphere::new(Point3::new(-0.0, -1e20, 1e20), 0.1)?;
    for loaded in [from_str::<Sphere<f64>>(text)?, from_value(from_str(text)?)?] {
        assert_eq!(to_string(&loaded)?, to_string(&ball)?);
    }
    let error = from_str::<Sphere<f64>>(r#"{"center": [0, 0, 0], "radius": {"metres": "1"}}"#).unwrap_err();
    assert!(error.to_string().contains("expected a number"), "{error}");

    let pinned: Value = from_str(&std::fs::read_to_string(std::env::args().nth(1).ok_or("no file")?)?)?;
    let shapes: Vec<AnyShape<f32>> = from_str(&pinned[0].to_string())?;
    assert_eq!(serde_json::to_value(&shapes)?, pinned[0]);
    Ok(())
}
