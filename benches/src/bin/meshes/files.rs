//! The files that `real_meshes.py` writes. Each is a row of lists: a count, and then that many 32-bit words.

use geom_engine::prelude::*;
use std::error::Error;
use std::path::Path;

pub struct RealMesh {
    pub name: String,
    pub points: Vec<Point3<f32>>,
    pub triangles: Vec<[u32; 3]>,
    /// Points in its bounds, and libigl's winding number at each.
    pub samples: Vec<Point3<f32>>,
    pub windings: Vec<f32>,
    pub coacd: Option<Coacd>,
}

pub struct Coacd {
    pub seconds: f64,
    pub parts: Vec<Vec<Point3<f32>>>,
}

impl RealMesh {
    pub fn surface(&self) -> Result<TriMesh<f32>, geom_engine::Error> {
        TriMesh::new(self.points.clone(), self.triangles.clone())
    }
}

fn lists(path: &Path) -> Result<Vec<Vec<u32>>, Box<dyn Error>> {
    let bytes = std::fs::read(path)?;
    let mut words = bytes.as_chunks().0.iter().map(|word| u32::from_le_bytes(*word));
    Ok(std::iter::from_fn(|| words.next().map(|count| words.by_ref().take(count as usize).collect()))
        .collect())
}

fn points(words: &[u32]) -> Vec<Point3<f32>> {
    words.as_chunks::<3>().0.iter().map(|point| point.map(f32::from_bits).into()).collect()
}

fn read(path: &Path) -> Result<RealMesh, Box<dyn Error>> {
    let [vertices, triangles, samples, windings] = &lists(path)?[..] else {
        return Err(format!("{} is not a file of real_meshes.py", path.display()).into());
    };
    let coacd = lists(&path.with_extension("coacd")).ok().and_then(|lists| {
        let (time, parts) = lists.split_first()?;
        Some(Coacd {
            seconds: f32::from_bits(*time.first()?).into(),
            parts: parts.iter().map(|part| points(part)).collect(),
        })
    });
    Ok(RealMesh {
        name: path.file_stem().unwrap_or_default().to_string_lossy().into(),
        points: points(vertices),
        triangles: triangles.as_chunks().0.to_vec(),
        samples: points(samples),
        windings: windings.iter().map(|word| f32::from_bits(*word)).collect(),
        coacd,
    })
}

pub fn read_all(folder: &str) -> Result<Vec<RealMesh>, Box<dyn Error>> {
    let mut paths =
        Path::new(folder).read_dir()?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "mesh"));
    paths.sort();
    paths.iter().map(|path| read(path)).collect()
}
