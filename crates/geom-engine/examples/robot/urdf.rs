//! Reading a robot from a URDF and its meshes.

use crate::model::{Drive, Joint, Link, Robot, Variable};
use crate::{Outcome, mesh_file};
use geom_engine::mesh;
use geom_engine::prelude::*;
use std::f64::consts::PI;
use std::path::{Path, PathBuf};
use urdf_rs::{Geometry, JointType};

pub const BUILT_IN: &str = include_str!("arm.urdf");

pub fn read(path: &Path) -> Outcome<Robot> {
    let load = || {
        let bytes = std::fs::read(path)?;
        parse(&encoding_rs::UTF_8.decode(&bytes).0, path.canonicalize()?.parent().unwrap_or(path))
    };
    load().map_err(|error| format!("{}: {error}", path.display()).into())
}

/// Meshes are sought from `folder`.
pub fn parse(text: &str, folder: &Path) -> Outcome<Robot> {
    // What xacro writes can still have macros in its comments.
    let mut uncommented = text.split("-->").filter_map(|stretch| stretch.split("<!--").next());
    if uncommented.any(|stretch| stretch.contains("<xacro:")) {
        return Err("it has xacro macros: run `xacro` on it first".into());
    }
    let file = urdf_rs::read_from_string(text)?;
    let is_free = |joint: &&urdf_rs::Joint| joint.joint_type != JointType::Fixed && joint.mimic.is_none();
    let variables = file.joints.iter().filter(is_free).map(variable).collect::<Outcome<Vec<_>>>()?;

    let mut roots =
        file.links.iter().filter(|link| file.joints.iter().all(|joint| joint.child.link != link.name));
    let (Some(root), None) = (roots.next(), roots.next()) else {
        return Err("exactly one link must be the child of no joint".into());
    };
    let mut links = vec![link(root, None, folder)?];
    let mut parent = 0;
    while let Some(name) = links.get(parent).map(|link| link.name.clone()) {
        for own in file.joints.iter().filter(|joint| joint.parent.link == name) {
            let child = file.links.iter().find(|link| link.name == own.child.link);
            let child = child.ok_or(format!("joint {}: there is no link {}", own.name, own.child.link))?;
            if links.iter().any(|link| link.name == child.name) {
                return Err(format!("link {} is the child of two joints", child.name).into());
            }
            let joint = Joint { parent, origin: pose(&own.origin), drive: drive(own, &variables)? };
            links.push(link(child, Some(joint), folder)?);
        }
        parent += 1;
    }
    if links.len() != file.links.len() {
        return Err(format!(
            "only {} of its {} links hang from {}",
            links.len(),
            file.links.len(),
            root.name
        )
        .into());
    }
    Ok(Robot { name: file.name, links, variables })
}

fn pose(pose: &urdf_rs::Pose) -> Isometry3<f64> {
    let [roll, pitch, yaw] = pose.rpy.0;
    Isometry3::from_parts(pose.xyz.0.into(), UnitQuaternion::from_euler_angles(roll, pitch, yaw))
}

fn variable(joint: &urdf_rs::Joint) -> Outcome<Variable> {
    let (lower, upper) = match &joint.joint_type {
        JointType::Continuous => (-PI, PI),
        JointType::Revolute | JointType::Prismatic => (joint.limit.lower, joint.limit.upper),
        other => return Err(format!("joint {}: a {other:?} joint is not supported", joint.name).into()),
    };
    if !(lower <= upper && (upper - lower).is_finite()) {
        return Err(
            format!("joint {}: the limits {lower} and {upper} are no finite range", joint.name).into()
        );
    }
    Ok(Variable { name: joint.name.clone(), lower, upper })
}

fn drive(joint: &urdf_rs::Joint, variables: &[Variable]) -> Outcome<Option<Drive>> {
    if joint.joint_type == JointType::Fixed {
        return Ok(None);
    }
    let mimic = joint.mimic.as_ref();
    let leader = mimic.map_or(&joint.name, |mimic| &mimic.joint);
    let variable = variables.iter().position(|variable| variable.name == *leader);
    Ok(Some(Drive {
        axis: Vector3::from(joint.axis.xyz.0)
            .try_normalize(0.0)
            .ok_or(format!("joint {}: the axis is zero", joint.name))?,
        slides: joint.joint_type == JointType::Prismatic,
        variable: variable.ok_or(format!(
            "joint {} mimics {leader}, which is no joint that moves on its own",
            joint.name
        ))?,
        factor: mimic.and_then(|mimic| mimic.multiplier).unwrap_or(1.0),
        offset: mimic.and_then(|mimic| mimic.offset).unwrap_or(0.0),
    }))
}

fn link(link: &urdf_rs::Link, joint: Option<Joint>, folder: &Path) -> Outcome<Link> {
    let whole = || -> Outcome<_> {
        let placed =
            |part: &urdf_rs::Collision| Ok(shape(&part.geometry, folder)?.transformed(&pose(&part.origin)));
        let mut parts = link.collision.iter().map(placed).collect::<Outcome<Vec<_>>>()?;
        Ok(if parts.len() > 1 { Some(Compound::new(parts)?.into()) } else { parts.pop() })
    };
    let shape = whole().map_err(|error| format!("link {}: {error}", link.name))?;
    Ok(Link { name: link.name.clone(), shape, joint })
}

fn shape(geometry: &Geometry, folder: &Path) -> Outcome<AnyShape<f64>> {
    let end = |length: f64| Point3::new(0.0, 0.0, 0.5 * length);
    Ok(match geometry {
        Geometry::Box { size } => {
            Obb::new(Point3::origin(), Vector3::from(size.0) * 0.5, UnitQuaternion::identity())?.into()
        }
        // The engine's cylinder with no axis is a ball, and this is a disc.
        &Geometry::Cylinder { radius, length: 0.0 } => {
            Ellipsoid::new(Point3::origin(), Vector3::new(radius, radius, 0.0), UnitQuaternion::identity())?
                .into()
        }
        &Geometry::Cylinder { radius, length } => Cylinder::new(-end(length), end(length), radius)?.into(),
        &Geometry::Capsule { radius, length } => Capsule::new(-end(length), end(length), radius)?.into(),
        &Geometry::Sphere { radius } => Sphere::new(Point3::origin(), radius)?.into(),
        Geometry::Mesh { filename, scale } => {
            let surface = mesh_file::read(&find(filename, folder)?)?;
            let surface = scale.map_or(Ok(surface.clone()), |scale| surface.scaled(&scale.0.into()))?;
            // As a solid, it also meets what is wholly inside it.
            mesh::repair(&surface)?.solid.into()
        }
    })
}

/// A package is a folder of that name in any folder around the URDF, or one of those itself.
fn find(name: &str, folder: &Path) -> Outcome<PathBuf> {
    let Some(in_package) = name.strip_prefix("package://") else {
        return Ok(folder.join(name.strip_prefix("file://").unwrap_or(name)));
    };
    let within = in_package.split_once('/').map_or(in_package, |(_, within)| within);
    let mut places = [in_package, within]
        .into_iter()
        .flat_map(|rest| folder.ancestors().map(move |above| above.join(rest)));
    Ok(places
        .find(|path| path.is_file())
        .ok_or(format!("{name} is in no folder around {}", folder.display()))?)
}
