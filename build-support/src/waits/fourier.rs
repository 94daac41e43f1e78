//! Convolves long runs of chances by the fast Fourier transform (Cooley and Tukey, 1965).
//!
//! It is written out here since libraries choose their vector instructions at run time, and so give
//! other last digits on another machine.

use std::f64::consts::TAU;

type Complex = (f64, f64);

/// An entry under this share of the product of the two norms is only rounding.
const NOISE: f64 = 1e-15;

/// The work of a result of so many entries.
pub(super) fn work(length: usize) -> u64 {
    let size = length.next_power_of_two() as u64;
    size * (40 + 6 * u64::from(size.ilog2()))
}

/// Adds the convolution of `a` and `b` to `sums`.
pub(super) fn add_convolution(sums: &mut [f64], a: &[f64], b: &[f64]) {
    let size = sums.len().next_power_of_two();
    let root = |index| libm::sincos(TAU * index as f64 / size as f64);
    let roots: Vec<Complex> = (0..size / 2).map(root).map(|(sin, cos)| (cos, -sin)).collect();
    let [mut product, other] = [a, b].map(|chances| {
        let mut values: Vec<Complex> = chances.iter().map(|&chance| (chance, 0.0)).collect();
        values.resize(size, (0.0, 0.0));
        forward(&mut values, &roots, 1);
        values
    });
    product.iter_mut().zip(other).for_each(|(ours, theirs)| *ours = times(*ours, theirs));
    backward(&mut product, &roots, 1);
    let norm = |chances: &[f64]| chances.iter().map(|chance| chance * chance).sum::<f64>().sqrt();
    let least = NOISE * norm(a) * norm(b);
    for (sum, (value, _)) in sums.iter_mut().zip(product) {
        *sum += Some(value / size as f64).filter(|&chance| chance > least).unwrap_or(0.0);
    }
}

fn times((a, b): Complex, (c, d): Complex) -> Complex {
    (a * c - b * d, a * d + b * c)
}

/// It leaves the values in bit-reversed order, which is how `backward` takes them.
fn forward(values: &mut [Complex], roots: &[Complex], stride: usize) {
    let (low, high) = values.split_at_mut(values.len() / 2);
    for (index, (a, b)) in low.iter_mut().zip(&mut *high).enumerate() {
        (*a, *b) = ((a.0 + b.0, a.1 + b.1), times((a.0 - b.0, a.1 - b.1), roots[index * stride]));
    }
    if low.len() > 1 {
        forward(low, roots, 2 * stride);
        forward(high, roots, 2 * stride);
    }
}

fn backward(values: &mut [Complex], roots: &[Complex], stride: usize) {
    let (low, high) = values.split_at_mut(values.len() / 2);
    if low.len() > 1 {
        backward(low, roots, 2 * stride);
        backward(high, roots, 2 * stride);
    }
    for (index, (a, b)) in low.iter_mut().zip(high).enumerate() {
        let (cos, sin) = roots[index * stride];
        let turned = times(*b, (cos, -sin));
        (*a, *b) = ((a.0 + turned.0, a.1 + turned.1), (a.0 - turned.0, a.1 - turned.1));
    }
}
