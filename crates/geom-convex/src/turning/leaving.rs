//! What a turning sweep that ignores leaving knows of the whole shapes.

/// What such a sweep lets pass.
#[derive(Clone, Copy)]
pub struct Leaving {
    /// The signed distance of the whole shapes at the start, or the margin if that is less.
    pub distance: f64,
    /// How much nearer the user's rounding can take them.
    pub rounding: f64,
    /// And how much nearer for each length that they go.
    pub slope: f64,
    /// About how far any point of the smaller goes,
    pub way: f64,
    /// and its size, or a length that is large beside the rounding.
    pub size: f64,
}
