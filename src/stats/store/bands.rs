//! Finds a rating's rank without counting all who are better.
//!
//! A band is a quarter of a point. `rating_bands` counts the ranked ratings in each run of 1, 16 and
//! 256 bands, as a radix tree does. So a rank is a sum of at most 91 counts, and of the few ratings
//! in its own band. No row stands for all players, and a change touches only the runs that it leaves
//! and enters.

use std::collections::BTreeMap;

use gomoku_rules::Rule;

use crate::{
    db::{self, Connection, Value, sql},
    stats::Rating,
};

const BANDS_PER_POINT: f64 = 4.0;
const WIDTHS: [i64; 3] = [1, 16, 256];

/// Of a row of `ratings`: one more than the number of ranked ratings above it, or null.
pub const RANK: &str = "CASE WHEN ratings.band IS NOT NULL THEN CAST(1
    + (SELECT coalesce(sum(members), 0) FROM rating_bands WHERE rule = ratings.rule AND width = 256
        AND run > ratings.band / 256)
    + (SELECT coalesce(sum(members), 0) FROM rating_bands WHERE rule = ratings.rule AND width = 16
        AND run > ratings.band / 16 AND run < (ratings.band / 256 + 1) * 16)
    + (SELECT coalesce(sum(members), 0) FROM rating_bands WHERE rule = ratings.rule AND width = 1
        AND run > ratings.band AND run < (ratings.band / 16 + 1) * 16)
    + (SELECT count(*) FROM ratings AS others WHERE rule = ratings.rule AND band IS NOT NULL
        AND rating > ratings.rating AND rating < CAST(ratings.band + 1 AS DOUBLE PRECISION) / 4)
    AS BIGINT) END";

/// A rating has a band, and so a rank, if it is established and its player is listed.
#[expect(clippy::cast_possible_truncation, reason = "a rating is at most 4000")]
pub fn band(rating: Rating, is_listed: bool) -> Option<i64> {
    (is_listed && !rating.is_provisional()).then_some((rating.value * BANDS_PER_POINT) as i64)
}

/// What one transaction adds to each count, by rule, width and run.
#[derive(Default)]
pub struct Moves(BTreeMap<(Rule, i64, i64), i64>);

impl Moves {
    /// Notes that a rating has gone from one band to another.
    pub fn add(&mut self, rule: Rule, from: Option<i64>, to: Option<i64>) {
        for (band, change) in [(from, -1), (to, 1)] {
            let Some(band) = band else { continue };
            for width in WIDTHS {
                *self.0.entry((rule, width, band / width)).or_default() += change;
            }
        }
    }

    /// Call it once in a transaction, after every player is locked. Its rows are then locked last
    /// and in one order, which rules out deadlock.
    pub async fn write(mut self, db: &mut Connection<'_>) -> db::Result<()> {
        self.0.retain(|_, change| *change != 0);
        if self.0.is_empty() {
            return Ok(());
        }
        let mut upsert = sql!("INSERT INTO rating_bands (rule, width, run, members) ");
        upsert.values(self.0.into_iter().map(|((rule, width, run), change)| {
            [Value::from(rule.name()), width.into(), run.into(), change.into()]
        }));
        upsert.push(
            " ON CONFLICT (rule, width, run) DO UPDATE SET members = rating_bands.members + excluded.members",
        );
        db.execute(upsert).await.map(drop)
    }
}
