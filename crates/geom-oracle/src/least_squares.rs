//! The distance from the origin to a polyhedron, as non-negative least squares (Lawson and Hanson).
//!
//! Points are lifted to `(p, 1)` and rays to `(r, 0)`. The non-negative combination nearest `(0, 1)` is a
//! multiple of the polyhedron's nearest point. There is no geometry here: no axes, simplices or supports.

use crate::polyhedron::Triple;
use dashu_int::IBig;
use dashu_ratio::RBig;

type Column = [IBig; 4];

/// Scaling a column changes no solution's residual, so denominators can be cleared.
fn integers([x, y, z]: Triple, last: RBig) -> Column {
    let mut column = [x, y, z, last];
    for i in 0..4 {
        let denominator = RBig::from(column[i].denominator().clone());
        column = column.map(|entry| entry * &denominator);
    }
    column.map(|entry| entry.numerator().clone())
}

fn dot(a: &Column, b: &Column) -> IBig {
    a.iter().zip(b).map(|(x, y)| x * y).sum()
}

/// The unconstrained least-squares weights of `columns` and their common denominator, by fraction-free
/// elimination on the normal equations.
fn solve(columns: &[&Column]) -> (Vec<IBig>, IBig) {
    let row = |a: &&Column| columns.iter().map(|b| dot(a, b)).chain([a[3].clone()]).collect();
    let mut rows: Vec<Vec<IBig>> = columns.iter().map(row).collect();
    let mut previous = IBig::ONE;
    for k in 0..rows.len() {
        let pivot = rows[k].clone();
        for (_, row) in rows.iter_mut().enumerate().filter(|(i, _)| *i != k) {
            *row = row
                .iter()
                .zip(&pivot)
                .map(|(own, other)| (own * &pivot[k] - other * &row[k]) / &previous)
                .collect();
        }
        previous = pivot[k].clone();
    }
    (rows.iter().map(|row| row[columns.len()].clone()).collect(), previous)
}

pub fn squared_distance(points: impl Iterator<Item = Triple>, rays: impl Iterator<Item = Triple>) -> RBig {
    let columns: Vec<Column> =
        points.map(|p| integers(p, RBig::ONE)).chain(rays.map(|r| integers(r, RBig::ZERO))).collect();
    let mut active: Vec<(&Column, RBig)> = Vec::new();
    loop {
        let (weights, divisor) = solve(&active.iter().map(|(column, _)| *column).collect::<Vec<_>>());
        let target: Vec<RBig> =
            weights.iter().map(|weight| RBig::from_parts_signed(weight.clone(), divisor.clone())).collect();
        let blocked = active.iter().zip(&target).filter(|(_, new)| **new <= RBig::ZERO);
        let step = blocked.map(|((_, old), new)| old / (old - new)).min();
        for ((_, old), new) in active.iter_mut().zip(target) {
            *old = step.as_ref().map_or(new.clone(), |step| &*old + (new - &*old) * step);
        }
        if step.is_some() {
            active.retain(|(_, weight)| *weight > RBig::ZERO);
            continue;
        }
        let reached: Column = [0, 1, 2, 3]
            .map(|i| active.iter().zip(&weights).map(|((column, _), weight)| &column[i] * weight).sum());
        let gains = columns.iter().map(|column| (&column[3] * &divisor - dot(column, &reached), column));
        match gains.max_by(|a, b| a.0.cmp(&b.0)).filter(|(gain, _)| *gain > IBig::ZERO) {
            Some((_, column)) => active.push((column, RBig::ZERO)),
            None => {
                return RBig::from_parts_signed(
                    reached[..3].iter().map(|x| x * x).sum(),
                    &reached[3] * &reached[3],
                );
            }
        }
    }
}
