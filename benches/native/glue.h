// What the glue of every peer shares. Each query is one call from Rust; src/ has the other half.
#pragma once
#include <stdint.h>

#ifdef __cplusplus
#define EXPORT extern "C" __attribute__((visibility("default")))
#else
#define EXPORT __attribute__((visibility("default")))
#endif

// Makes the compiler produce a result that a real caller would read.
#define KEEP(result) __asm__ volatile("" : : "r"(&(result)) : "memory")

// The depth that an answer starts from, before any contact point is seen.
#define NO_DEPTH (-1e9f)

// `Answer` in src/harness/side.rs.
typedef struct {
    float value;
    uint32_t count;
} Answer;

// `FlatRay` in src/workloads/peers/flat.rs. The direction has unit length.
typedef struct {
    float origin[3];
    float direction[3];
} FlatRay;

// `FlatPose` in src/workloads/peers/flat.rs. The rotation is a quaternion with its real part last.
typedef struct {
    float translation[3];
    float rotation[4];
} FlatPose;

// `FlatMesh` in src/workloads/peers/flat.rs: three coordinates a vertex, three indices a triangle.
typedef struct {
    const float *vertices;
    const uint32_t *triangles;
    uint32_t vertex_count;
    uint32_t triangle_count;
} FlatMesh;
