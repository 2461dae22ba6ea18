"""Writes the collision meshes of example-robot-data to a folder, for the `meshes` benchmark.

    pip install --no-deps example-robot-data && pip install libigl trimesh pycollada pillow coacd
    python benches/real_meshes.py FOLDER [N]

Each gets libigl's winding numbers at some points. With N, every Nth is also decomposed by CoACD, which takes long.
"""

import logging
import re
import sys
import time
from importlib.metadata import distribution
from pathlib import Path

import igl
import numpy as np
import trimesh

SAMPLES = 4000


def collision_files():
    package = distribution("example-robot-data")
    files = set()
    for urdf in (Path(package.locate_file(file)) for file in package.files if file.suffix == ".urdf"):
        root = next(folder for folder in urdf.parents if folder.parent.name == "example-robot-data")
        for element in re.findall(r"<collision.*?</collision>", urdf.read_text(errors="ignore"), re.S):
            files.update((root, name) for name in re.findall(r'filename="[^"]*?robots/([^"]+)"', element))
    return sorted((root, name) for root, name in files if (root / name).exists())


def write_lists(path, lists):
    path.write_bytes(b"".join(np.uint32(own.size).tobytes() + own.tobytes() for own in lists))


def write_coacd(path, points, triangles):
    import coacd

    coacd.set_log_level("off")
    start = time.perf_counter()
    parts = coacd.run_coacd(coacd.Mesh(points, triangles))
    write_lists(path, [np.float32([time.perf_counter() - start])] + [np.float32(corners) for corners, _ in parts])


def main(folder, coacd_every=None):
    logging.disable()
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    seen = set()
    for root, name in collision_files():
        mesh = trimesh.load(root / name, force="mesh", process=False)
        points, triangles = np.float32(mesh.vertices), np.uint32(mesh.faces)
        if len(triangles) == 0 or points.tobytes() in seen:
            continue
        samples = np.float32(np.random.default_rng(len(seen)).uniform(points.min(0), points.max(0), (SAMPLES, 3)))
        windings = igl.fast_winding_number(np.float64(points), np.int64(triangles), np.float64(samples))
        stem = name.replace("/", "_").replace(".", "_")
        write_lists(folder / f"{stem}.mesh", [points, triangles, samples, np.float32(windings)])
        if coacd_every and len(seen) % int(coacd_every) == 0:
            write_coacd(folder / f"{stem}.coacd", np.float64(points), np.int64(triangles))
        seen.add(points.tobytes())
    print(f"{len(seen)} meshes")


if __name__ == "__main__":
    main(*sys.argv[1:]) if 2 <= len(sys.argv) <= 3 else sys.exit(__doc__)
