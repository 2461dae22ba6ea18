//! The manual. New to the engine? Start with the [`walkthrough`].
//!
//! These are the pages of the repository's `docs` folder. The module exists only in the documentation.

/// Writes a module for each page. The first definition of a link's label wins, so those in `links.md` replace
/// the page's own. rustdoc cannot show a file as an image, so the figures follow the text.
macro_rules! pages {
    ($($(#[$attribute:meta])* $name:ident: $page:literal $(with $($figure:literal),+)?;)*) => {$(
        $(#[$attribute])*
        #[doc = concat!(
            "\n", include_str!("links.md"),
            "\n", include_str!(concat!(env!("GEOM_MANUAL"), "/", $page)),
            $("\n## Figures\n", $("\n<div>\n", include_str!(concat!(env!("GEOM_MANUAL"), "/figures/", $figure)), "</div>\n",)+)?
        )]
        pub mod $name {}
    )*};
}

pages! {
    walkthrough: "walkthrough.md";
    queries: "queries.md" with "separating-axis.svg", "contact.svg";
    guarantees: "guarantees.md";
    pairs: "pairs.md";
    extending: "extending.md";
    many_shapes: "many-shapes.md";
    simulation: "simulation.md";
    motion: "motion.md" with "sweep.svg", "character.svg";
    worlds: "worlds.md";
    #[cfg(any(not(doctest), feature = "std"))]
    meshes: "meshes.md" with "decomposition.svg";
    // Its code runs as a test of geom-rapier.
    #[cfg(not(doctest))]
    rapier: "rapier.md";
    precision: "precision.md" with "precision-distance.svg", "precision-ratio.svg", "precision-angle.svg";
    // Its code runs only with the features that it shows.
    #[cfg(any(not(doctest), all(feature = "serde", feature = "glam", feature = "mint")))]
    features: "features.md";
    performance: "performance.md" with "ratios.svg";
    from_parry: "from-parry.md";
    architecture: "architecture.md";
}

#[cfg(doctest)]
#[doc = include_str!(concat!("../../", env!("CARGO_PKG_README")))]
mod readme {}
