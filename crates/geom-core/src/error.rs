use core::fmt;

/// Why an input was refused. Values are reported as `f64`, which holds every `f32` exactly.
#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message explains its fields")]
pub enum Error {
    /// A number is NaN or infinite.
    #[error("{field} must be finite, but is {value}")]
    #[non_exhaustive]
    NotFinite { field: Field, value: f64 },
    /// A size is below zero.
    #[error("{field} must not be negative, but is {value:?}")]
    #[non_exhaustive]
    Negative { field: Field, value: f64 },
    /// A direction, normal or quaternion is zero.
    #[error("{field} must not be zero, but every component is 0")]
    #[non_exhaustive]
    Zero { field: Field },
    /// A box's lower corner is above its upper one.
    #[error("min.{axis} must not exceed max.{axis}, but {min:?} > {max:?}")]
    #[non_exhaustive]
    Inverted { axis: char, min: f64, max: f64 },
    /// A number does not fit the precision asked for.
    #[error("{field} is {value:e}, which is too large for this precision")]
    #[non_exhaustive]
    Overflow { field: Field, value: f64 },
    /// Two of a box's axes are not at a right angle.
    #[error("axes[{first}] and axes[{second}] must be orthogonal, but their cosine is {cosine:?}")]
    #[non_exhaustive]
    NotOrthogonal { first: usize, second: usize, cosine: f64 },
    /// Three points span no plane.
    #[error("a, b and c must span a plane, but {a:?}, {b:?} and {c:?} lie on one line")]
    #[non_exhaustive]
    Collinear { a: [f64; 3], b: [f64; 3], c: [f64; 3] },
    /// A list has no elements.
    #[error("{field} must not be empty")]
    #[non_exhaustive]
    Empty { field: Field },
    /// Two batches that are compared element by element differ in length.
    #[error("the batches must be equally long, but have {first} and {second} elements")]
    #[non_exhaustive]
    LengthMismatch { first: usize, second: usize },
    /// An index is past the end of its list.
    #[error("{field} is {index}, but must be less than {len}")]
    #[non_exhaustive]
    OutOfRange { field: Field, index: usize, len: usize },
    /// An id is of something that was removed.
    #[error("the id with index {index} is stale: what it named was removed, or was never here")]
    #[non_exhaustive]
    StaleId { index: usize },
    /// A shape is the empty set.
    #[error(
        "{field} must be finite, but has empty bounds: it holds a NaN or an infinity, or its pose does, or it has no cells"
    )]
    #[non_exhaustive]
    NonFiniteShape { field: Field },
    /// A shape is infinite where a bounded one is needed.
    #[error(
        "{field} must be bounded, but is a ray, line, plane or half-space, or too large for this precision"
    )]
    #[non_exhaustive]
    Unbounded { field: Field },
    /// A shape made of parts was given where a convex one is needed.
    #[error("{field} must be convex, but is a mesh or a compound, or another shape made of parts")]
    #[non_exhaustive]
    NotConvex { field: Field },
    /// A mesh that should be a solid is not closed.
    #[error(
        "a solid must be closed, but the edge from vertex {from} to vertex {to} of triangle {triangle} is open; \
         `mesh::repair` makes a solid of any mesh"
    )]
    #[non_exhaustive]
    OpenEdge { from: u32, to: u32, triangle: usize },
    /// Compounds are inside one another too many times.
    #[error("compounds may be nested {limit} deep at most")]
    #[non_exhaustive]
    NestedTooDeep { limit: usize },
    /// The operation needs to look inside a custom shape.
    #[error(
        "a custom shape cannot be {operation}: the engine knows only its support map, or how to ask for its parts"
    )]
    #[non_exhaustive]
    CustomShape { operation: &'static str },
    /// A surface was given where a solid is needed.
    #[error("{field} must be a solid, but is a surface; `to_solid` or `mesh::repair` makes it one")]
    #[non_exhaustive]
    NotSolid { field: Field },
    /// A count is below the least that can work.
    #[error("{field} must be at least {least}, but is {count}")]
    #[non_exhaustive]
    TooFew { field: Field, count: usize, least: usize },
    /// A curved shape cannot be followed so closely.
    #[error("a tolerance of {tolerance:e} would take more than {limit} vertices for one curved shape")]
    #[non_exhaustive]
    TooFine { tolerance: f64, limit: usize },
    /// The caller stopped the work.
    #[error("the work was cancelled")]
    #[non_exhaustive]
    Cancelled {},
    /// A size or a factor is zero.
    #[error("{field} must not be zero")]
    #[non_exhaustive]
    ZeroSize { field: Field },
    /// A list does not make up whole rows.
    #[error("{field} must fill whole rows of {columns}, but has {len} elements")]
    #[non_exhaustive]
    PartialRow { field: Field, len: usize, columns: usize },
    /// A cell is outside the grid of voxels.
    #[error("{field} is in cell {cell}, but cells are numbered from {first} to {last}")]
    #[non_exhaustive]
    CellOutOfRange { field: Field, cell: f64, first: i32, last: i32 },
    /// There is more of something than the operation can take.
    #[error("{field} is over the limit of {limit}")]
    #[non_exhaustive]
    TooMany { field: Field, limit: u64 },
    /// What a type of your own refuses, in its own words.
    #[error("{message}")]
    #[non_exhaustive]
    Other { message: &'static str },
}

/// For the traits that you implement on a type of your own.
///
/// ```
/// use geom_engine::prelude::*;
///
/// fn narrowed<U: Real>(radius: f64) -> Result<U, Error> {
///     Some(U::of(radius)).filter(U::is_finite).ok_or(Error::overflow("radius", radius))
/// }
/// assert_eq!(narrowed::<f32>(1e300).unwrap_err().to_string(), "radius is 1e300, which is too large for this precision");
/// ```
impl Error {
    /// The error for a number that does not fit the precision asked for.
    pub fn overflow(field: impl Into<Field>, value: f64) -> Self {
        Self::Overflow { field: field.into(), value }
    }

    /// The error for a number that is NaN or infinite.
    pub fn not_finite(field: impl Into<Field>, value: f64) -> Self {
        Self::NotFinite { field: field.into(), value }
    }

    /// An error with any message.
    pub const fn other(message: &'static str) -> Self {
        Self::Other { message }
    }
}

/// The argument that an [`Error`] is about. It prints like `radius`, `center.x` or `points[7].z`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Field {
    /// The argument's name.
    pub name: &'static str,
    /// The element, if the argument is a list.
    pub index: Option<usize>,
    /// The component, if the argument is a point, vector or quaternion.
    pub component: Option<char>,
}

impl From<&'static str> for Field {
    fn from(name: &'static str) -> Self {
        Self { name, index: None, component: None }
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)?;
        if let Some(index) = self.index {
            write!(f, "[{index}]")?;
        }
        self.component.map_or(Ok(()), |component| write!(f, ".{component}"))
    }
}
