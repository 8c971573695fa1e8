//! Analyses and reviews as JSON, and reviews as text.

pub mod position;
pub mod review;
pub mod text;

fn rounded(chance: f32) -> f64 {
    (f64::from(chance) * 1000.0).round() / 1000.0
}
