//! The rules and sizes that the engine plays itself under.

use fastrand::Rng;
use gomoku_rules::{Position, Rule, Size};

#[derive(clap::Args, Default)]
pub struct Variants {
    /// Plays only these rules, on one size, instead of a mix of all rules and sizes
    #[arg(long, value_delimiter = ',')]
    rules: Vec<Rule>,
    /// That size [default: 15]
    #[arg(long, requires = "rules")]
    size: Option<u8>,
}

impl Variants {
    /// The empty board of a random one.
    pub fn draw(&self, rng: &mut Rng) -> anyhow::Result<Position> {
        let (rule, size) = match rng.choice(&self.rules) {
            Some(&rule) => (rule, self.size.unwrap_or(Size::default().get())),
            None => match rng.u8(..20) {
                0..8 => (Rule::Freestyle, 20),
                8..10 => (Rule::Freestyle, 15),
                10..15 => (Rule::Renju, 15),
                15..17 => (Rule::Standard, 15),
                17 => (Rule::Caro, 15),
                _ => (Rule::ALL[rng.usize(..4)], rng.u8(9..=26)),
            },
        };
        Ok(Position::new(rule, Size::new(size)?))
    }
}
