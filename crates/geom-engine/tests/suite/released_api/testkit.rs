//! All of `geom-testkit`.

use core::fmt::{Debug, Display};
use core::hash::Hash;
use core::panic::{RefUnwindSafe, UnwindSafe};
use geom_engine::prelude::*;
use geom_testkit::laws::{self, Law, Violation};
use geom_testkit::precision::{self, Effect, Errors, Report};
use geom_testkit::proptest::strategy::{BoxedStrategy, Strategy};
use geom_testkit::proptest::test_runner::TestRunner;
use geom_testkit::strategies::{self, Graze, Kind, Regime};

fn law_type<T: Real>() {
    let _: Law = Law::ResultsAreFinite;
    let _: Law = Law::SupportIsExtreme;
    let _: Law = Law::BoundsEnclose;
    let _: Law = Law::ClosestPointIsIdempotent;
    let _: Law = Law::ClosestPointAgreesWithContains;
    let _: Law = Law::ClosestPointIsClosest;
    let _: Law = Law::IntersectsIsSymmetric;
    implements!(Law: Debug + Clone + Copy + PartialEq + Eq + Hash + Send + Sync);
    implements!(Law: Unpin + UnwindSafe + RefUnwindSafe);
}

fn violation_type<T: Real>(value: Violation) {
    let _: Law = value.law;
    let _: String = value.input;
    implements!(Violation: Debug + Display + std::error::Error + Clone + PartialEq + Eq + Send + Sync);
    implements!(Violation: Unpin + UnwindSafe + RefUnwindSafe);
}

fn check_intersect<A, B>(shape: &A, others: impl Strategy<Value = B>) -> Result<(), Violation>
where
    A: Intersect<B>,
    B: Intersect<A, Scalar = A::Scalar> + Debug,
{
    laws::check_intersect::<A, B>(shape, others)
}

fn check_shape<T: Real>(shape: &(impl Shape<Scalar = T> + ?Sized)) -> Result<(), Violation> {
    laws::check_shape::<T>(shape)
}

fn check_support_map<T: Real>(map: &(impl SupportMap<T> + ?Sized)) -> Result<(), Violation> {
    laws::check_support_map::<T>(map)
}

fn effect_type<T: Real>(value: Effect) {
    let _: Vec<usize> = value.flipped_pairs;
    let _: Errors = value.distance;
    let _: Errors = value.depth;
    let _: Errors = value.normal;
    implements!(Effect: Debug + Clone + Default + PartialEq + Send + Sync);
    implements!(Effect: Unpin + UnwindSafe + RefUnwindSafe);
}

fn errors_type<T: Real>(value: Errors) {
    let _: f64 = value.largest;
    let _: f64 = value.typical;
    let _: Option<usize> = value.worst_pair;
    implements!(Errors: Debug + Clone + Copy + Default + PartialEq + Send + Sync);
    implements!(Errors: Unpin + UnwindSafe + RefUnwindSafe);
}

fn report_type<T: Real>(value: Report) {
    let _: usize = value.pairs;
    let _: Effect = value.input_rounding;
    let _: Effect = value.arithmetic;
    let _: Effect = value.total;
    implements!(Report: Debug + Display + Clone + Default + PartialEq + Send + Sync);
    implements!(Report: Unpin + UnwindSafe + RefUnwindSafe);
}

fn compare(
    a: &(impl Into<AnyShape<f64>> + Clone),
    b: &(impl Into<AnyShape<f64>> + Clone),
) -> Result<Report, Error> {
    precision::compare(a, b)
}

fn compare_all(
    pairs: impl IntoIterator<Item = (impl Into<AnyShape<f64>>, impl Into<AnyShape<f64>>)>,
) -> Result<Report, Error> {
    precision::compare_all(pairs)
}

fn graze_type<T: Real>(value: Graze<T>) {
    let _: T = value.hit;
    let _: T = value.miss;
    implements!(Graze<T>: Debug + Clone + Send + Sync);
    implements!(Graze<f64>: Unpin + UnwindSafe + RefUnwindSafe);
}

fn kind_type<T: Real>() {
    let _: Kind = Kind::Point;
    let _: Kind = Kind::Segment;
    let _: Kind = Kind::Ray;
    let _: Kind = Kind::Line;
    let _: Kind = Kind::Plane;
    let _: Kind = Kind::HalfSpace;
    let _: Kind = Kind::Sphere;
    let _: Kind = Kind::Capsule;
    let _: Kind = Kind::Aabb;
    let _: Kind = Kind::Obb;
    let _: Kind = Kind::Triangle;
    let _: Kind = Kind::ConvexHull;
    let _: Kind = Kind::Rounded;
    let _: Kind = Kind::Cylinder;
    let _: Kind = Kind::Cone;
    let _: Kind = Kind::Ellipsoid;
    let _: Kind = Kind::TriMesh;
    let _: Kind = Kind::Compound;
    let _: &'static [Kind] = Kind::EXACT;
    let _: &'static [Kind] = Kind::CONVEX;
    let _: &'static [Kind] = Kind::ALL;
    implements!(Kind: Debug + Clone + Copy + PartialEq + Eq + Hash + Send + Sync);
    implements!(Kind: Unpin + UnwindSafe + RefUnwindSafe);
}

fn regime_type<T: Real>() {
    let _: Regime = Regime::General;
    let _: Regime = Regime::Lattice;
    let _: Regime = Regime::Aligned;
    let _: Regime = Regime::Thin;
    let _: Regime = Regime::Far;
    let _: Regime = Regime::Huge;
    let _: Regime = Regime::Tiny;
    let _: &'static [Regime] = Regime::ALL;
    implements!(Regime: Debug + Clone + Copy + PartialEq + Eq + Hash + Send + Sync);
    implements!(Regime: Unpin + UnwindSafe + RefUnwindSafe);
}

fn regime_scale<T: Real>(this: Regime) -> T {
    Regime::scale::<T>(this)
}

fn aabb<T: Real>(regime: Regime) -> impl Strategy<Value = Aabb<T>> + 'static {
    strategies::aabb::<T>(regime)
}

fn any_shape<T: Real>(kinds: &[Kind], regime: Regime) -> BoxedStrategy<AnyShape<T>> {
    strategies::any_shape::<T>(kinds, regime)
}

fn capsule<T: Real>(regime: Regime) -> impl Strategy<Value = Capsule<T>> + 'static {
    strategies::capsule::<T>(regime)
}

fn cloud<T: Real>(regime: Regime, most: usize) -> impl Strategy<Value = Vec<Point3<T>>> + 'static {
    strategies::cloud::<T>(regime, most)
}

fn compound<T: Real>(regime: Regime) -> impl Strategy<Value = Compound<T>> + 'static {
    strategies::compound::<T>(regime)
}

fn cone<T: Real>(regime: Regime) -> impl Strategy<Value = Cone<T>> + 'static {
    strategies::cone::<T>(regime)
}

fn convex_hull<T: Real>(regime: Regime) -> impl Strategy<Value = ConvexHull<T>> + 'static {
    strategies::convex_hull::<T>(regime)
}

fn cylinder<T: Real>(regime: Regime) -> impl Strategy<Value = Cylinder<T>> + 'static {
    strategies::cylinder::<T>(regime)
}

fn direction<T: Real>(regime: Regime) -> BoxedStrategy<Vector3<T>> {
    strategies::direction::<T>(regime)
}

fn ellipsoid<T: Real>(regime: Regime) -> impl Strategy<Value = Ellipsoid<T>> + 'static {
    strategies::ellipsoid::<T>(regime)
}

fn graze<T: Real, S: Transform<Scalar = T>>(
    a: &impl Intersect<S>,
    b: &S,
    offset: &Vector3<T>,
) -> Option<Graze<S>> {
    strategies::graze::<T, S>(a, b, offset)
}

fn half_space<T: Real>(regime: Regime) -> impl Strategy<Value = HalfSpace<T>> + 'static {
    strategies::half_space::<T>(regime)
}

fn isometry<T: Real>(regime: Regime) -> impl Strategy<Value = Isometry3<T>> + 'static {
    strategies::isometry::<T>(regime)
}

fn line<T: Real>(regime: Regime) -> impl Strategy<Value = Line<T>> + 'static {
    strategies::line::<T>(regime)
}

fn obb<T: Real>(regime: Regime) -> impl Strategy<Value = Obb<T>> + 'static {
    strategies::obb::<T>(regime)
}

fn plane<T: Real>(regime: Regime) -> impl Strategy<Value = Plane<T>> + 'static {
    strategies::plane::<T>(regime)
}

fn point<T: Real>(regime: Regime) -> BoxedStrategy<Point3<T>> {
    strategies::point::<T>(regime)
}

fn ray<T: Real>(regime: Regime) -> impl Strategy<Value = Ray<T>> + 'static {
    strategies::ray::<T>(regime)
}

fn rotation<T: Real>(regime: Regime) -> BoxedStrategy<UnitQuaternion<T>> {
    strategies::rotation::<T>(regime)
}

fn rounded<T: Real>(regime: Regime) -> impl Strategy<Value = Rounded<T>> + 'static {
    strategies::rounded::<T>(regime)
}

fn runner(cases: u32) -> TestRunner {
    strategies::runner(cases)
}

fn segment<T: Real>(regime: Regime) -> impl Strategy<Value = Segment<T>> + 'static {
    strategies::segment::<T>(regime)
}

fn shape<T: Real>(kind: Kind, regime: Regime) -> BoxedStrategy<AnyShape<T>> {
    strategies::shape::<T>(kind, regime)
}

fn size<T: Real>(regime: Regime) -> BoxedStrategy<T> {
    strategies::size::<T>(regime)
}

fn sphere<T: Real>(regime: Regime) -> impl Strategy<Value = Sphere<T>> + 'static {
    strategies::sphere::<T>(regime)
}

fn tri_mesh<T: Real>(regime: Regime) -> impl Strategy<Value = TriMesh<T>> + 'static {
    strategies::tri_mesh::<T>(regime)
}

fn triangle<T: Real>(regime: Regime) -> impl Strategy<Value = Triangle<T>> + 'static {
    strategies::triangle::<T>(regime)
}

fn thin_band_regimes() {
    let _: Regime = Regime::Sliver;
    let _: Regime = Regime::OneDecimal;
    let _: Regime = Regime::FiveDecimals;
    let _: Regime = Regime::SixDecimals;
    let _: Regime = Regime::Symmetric;
}

fn placement_type<T: Real>() {
    use strategies::Placement;
    let _: Placement = Placement::Drawn;
    let _: Placement = Placement::Nudged;
    let _: Placement = Placement::Resolved;
    let _: Placement = Placement::Centered;
    let _: &'static [Placement] = Placement::ALL;
    implements!(Placement: Debug + Clone + Copy + PartialEq + Eq + Hash + Send + Sync);
}

fn placed<T: Real, S>(
    placement: strategies::Placement,
    pairs: impl Strategy<Value = (S, S)> + 'static,
) -> BoxedStrategy<(S, S)>
where
    S: core::borrow::Borrow<AnyShape<T>> + Transform<Scalar = T> + Debug + 'static,
{
    strategies::placed::<T, S>(placement, pairs)
}
