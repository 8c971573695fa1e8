//! Rates every rated game afresh, each player's in the order of their history.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use skillratings::{
    Outcomes,
    glicko2::{Glicko2Config, Glicko2Rating, glicko2},
};

use super::{
    Soak,
    ledger::{Color, Game},
};

const AI_DEVIATION: f64 = 50.0;
const TOLERANCE: f64 = 1e-6;

struct Recount<'a> {
    /// The AI's levels, as `/rules` gives them.
    levels: Value,
    /// What is left of each player's history, newest first.
    histories: HashMap<&'a str, Vec<Value>>,
    /// By player and rule.
    ratings: HashMap<(&'a str, &'a str), Glicko2Rating>,
}

pub async fn recount(soak: &Soak, games: &[Game]) -> Result<()> {
    let anyone = &soak.members[0];
    let levels = soak.fleet.get(anyone, "/rules").await?["ai_levels"].take();
    let mut recount = Recount { levels, histories: HashMap::new(), ratings: HashMap::new() };
    for member in &soak.members {
        let history =
            soak.fleet.list(member, &format!("/players/{}/ratings?", member.name)).await?;
        recount.histories.insert(&member.name, history);
    }

    let mut unrated: Vec<_> =
        games.iter().filter(|game| game.rated && game.result.is_some()).collect();
    while !unrated.is_empty() {
        let next = unrated.iter().position(|game| recount.is_next(game));
        recount.rate(unrated.remove(next.context("a rated game is missing from a history")?))?;
    }
    ensure!(recount.histories.values().all(Vec::is_empty), "a history has a game too many");

    for ((name, rule), rating) in recount.ratings {
        let record = soak.fleet.get(anyone, &format!("/players/{name}")).await?;
        ensure_shows(&record["ratings"][rule], rating)?;
    }
    Ok(())
}

impl<'a> Recount<'a> {
    fn is_next(&self, game: &Game) -> bool {
        let mut names = Color::ALL.into_iter().filter_map(|color| game.seat(color).name.as_deref());
        names
            .all(|name| self.histories[name].last().is_some_and(|change| change["game"] == game.id))
    }

    fn rate(&mut self, game: &'a Game) -> Result<()> {
        let outcome = match game.result.as_ref().and_then(|result| result.winner) {
            Some(Color::Black) => Outcomes::WIN,
            Some(Color::White) => Outcomes::LOSS,
            None => Outcomes::DRAW,
        };
        let (black, white) = (self.before(game, Color::Black)?, self.before(game, Color::White)?);
        let (black, white) = glicko2(&black, &white, &outcome, &Glicko2Config::new());
        for (seat, after) in [(&game.black, bounded(black)), (&game.white, bounded(white))] {
            let Some(name) = seat.name.as_deref() else { continue };
            let change = self.histories.get_mut(name).and_then(Vec::pop);
            ensure_shows(&change.context("a history is too short")?, after)?;
            self.ratings.insert((name, &game.rule), after);
        }
        Ok(())
    }

    fn before(&self, game: &'a Game, color: Color) -> Result<Glicko2Rating> {
        let seat = game.seat(color);
        if let Some(name) = &seat.name {
            return Ok(self.ratings.get(&(name, &game.rule)).copied().unwrap_or_default());
        }
        let level = seat.ai_level.context("a rated seat is nobody's")?;
        let rating = self.levels[usize::from(level - 1)]["rating"].as_f64().context("no level")?;
        Ok(Glicko2Rating { rating, deviation: AI_DEVIATION, ..Glicko2Rating::default() })
    }
}

/// Within the bounds that the service states for a rating.
const fn bounded(rating: Glicko2Rating) -> Glicko2Rating {
    Glicko2Rating {
        rating: rating.rating.clamp(100.0, 4000.0),
        deviation: rating.deviation.clamp(30.0, 350.0),
        volatility: rating.volatility.clamp(0.01, 0.1),
    }
}

fn ensure_shows(shown: &Value, expected: Glicko2Rating) -> Result<()> {
    let rating = shown["rating"].as_f64().context("no rating")?;
    ensure!((rating - expected.rating).abs() < TOLERANCE, "{shown} should be {expected:?}");
    Ok(())
}
