"""Checks the verdicts of the `robot` example against coal's, with Pinocchio's own reading of the URDF.

    pip install pin coal && pip install --no-deps example-robot-data
    cargo run --release --example robot -- ROBOT.urdf --verdicts verdicts.json
    python benches/robot_verdicts.py ROBOT.urdf verdicts.json

It exits with 1 if any differs. coal takes a mesh as a surface, so it misses a link that is wholly inside another.
"""

import json
import sys
from pathlib import Path

import coal
import numpy as np
import pinocchio

# coal looks at a motion at this many times.
SAMPLES = 500
# How near coal must find the shapes at the first time that the engine gives, in metres.
NEAR = 1e-5


class Robot:
    def __init__(self, urdf, verdicts):
        self.model = pinocchio.buildModelFromUrdf(str(urdf), mimic=True)
        packages = [str(folder) for folder in urdf.resolve().parents]
        self.joints = [self.model.joints[self.model.getJointId(name)] for name in verdicts["joints"]]
        self.data = self.model.createData()

        shapes = pinocchio.buildGeomFromUrdf(self.model, str(urdf), pinocchio.GeometryType.COLLISION, package_dirs=packages)
        links = [self.model.frames[shape.parentFrame].name for shape in shapes.geometryObjects]
        low, high = (np.array(verdicts["obstacle"][corner]) for corner in ("min", "max"))
        placement = pinocchio.SE3(np.eye(3), (low + high) / 2)
        slab = shapes.addGeometryObject(pinocchio.GeometryObject("obstacle", 0, 0, placement, coal.Box(high - low)))
        checked = {frozenset(pair) for pair in verdicts["pairs"]}
        pairs = {
            "itself": [(a, b) for b in range(slab) for a in range(b) if {links[a], links[b]} in checked],
            "obstacle": [(a, slab) for a in range(slab)],
        }
        self.jobs = {}
        for job, own in pairs.items():
            geometry = shapes.copy()
            for pair in own:
                geometry.addCollisionPair(pinocchio.CollisionPair(*pair))
            self.jobs[job] = (geometry, geometry.createData())

    def configuration(self, values):
        q = pinocchio.neutral(self.model)
        for joint, value in zip(self.joints, values):
            # A joint with no limits is stored as a cosine and a sine.
            q[joint.idx_q : joint.idx_q + joint.nq] = value if joint.nq == 1 else (np.cos(value), np.sin(value))
        return q

    def collides(self, job, values):
        return pinocchio.computeCollisions(self.model, self.data, *self.jobs[job], self.configuration(values), True)

    def distance(self, job, values):
        nearest = pinocchio.computeDistances(self.model, self.data, *self.jobs[job], self.configuration(values))
        return self.jobs[job][1].distanceResults[nearest].min_distance

    def agrees_on_configuration(self, job, values, verdict):
        if self.collides(job, values) == verdict:
            return True
        # coal's yes or no has a tolerance of 1e-6, so its distance settles a difference.
        distance = self.distance(job, values)
        print(f"{job}: coal says {not verdict}, at a distance of {distance:.3g} m")
        return (distance <= 0) == verdict

    def agrees_on_motion(self, job, start, end, first_time):
        times = np.linspace(0, 1, SAMPLES)
        free = times if first_time is None else times[times < first_time]
        if any(self.collides(job, start + (end - start) * time) for time in free):
            return False
        return first_time is None or self.distance(job, start + (end - start) * first_time) < NEAR


def main(urdf, file):
    verdicts = json.loads(Path(file).read_text())
    robot, configurations = Robot(Path(urdf), verdicts), np.array(verdicts["configurations"])
    differences = 0
    for job in robot.jobs:
        still = [robot.agrees_on_configuration(job, *own) for own in zip(configurations, verdicts["collides"][job])]
        motions = zip(verdicts["motions"], verdicts["first_time"][job])
        moving = [robot.agrees_on_motion(job, *configurations[ends], first_time) for ends, first_time in motions]
        print(f"{job}: coal agrees on {sum(still)} of {len(still)} configurations, and {sum(moving)} of {len(moving)} motions")
        differences += still.count(False) + moving.count(False)
    return int(differences > 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 3 else __doc__)
