//! What a bot reads of a game, or of its summary.

use std::{fmt::Display, str::FromStr};

use gomoku_rules::Point;
use humantime::Timestamp;
use serde::{Deserialize, Deserializer, de::Error};

#[derive(Deserialize)]
pub struct Game {
    pub id: String,
    pub status: Status,
    #[serde(flatten)]
    pub variant: Variant,
    /// It is false for a game that has a start position.
    pub counted: bool,
    /// The colour of the next stone.
    pub turn: Option<Color>,
    black: Seat,
    white: Seat,
    pub swap2: Option<Swap2>,
    offer: Option<Offer>,
    pub clock: Option<Clock>,
    pub deadline: Option<Parsed<Timestamp>>,
    pub updated_at: Parsed<Timestamp>,
    pub result: Option<GameResult>,
    /// A summary has none.
    #[serde(default)]
    pub moves: Vec<Move>,
    setup: Option<Setup>,
}

/// What an engine must know how to play. A later server may have words that are not known here.
#[derive(Deserialize)]
pub struct Variant {
    pub rule: String,
    pub size: u8,
    pub opening: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Waiting,
    Playing,
    #[serde(other)]
    Over,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Color {
    Black,
    White,
}

#[derive(Deserialize)]
struct Seat {
    #[serde(rename = "seat")]
    number: u8,
    name: Option<String>,
    player_id: Option<String>,
    invited: bool,
}

#[derive(Deserialize)]
pub struct Swap2 {
    seat: u8,
    /// When a choice is due.
    pub choices: Option<Vec<String>>,
}

#[derive(Deserialize)]
struct Offer {
    by: Color,
}

#[derive(Deserialize)]
pub struct Clock {
    pub initial_s: u64,
    pub increment_s: u64,
    pub black_ms: u64,
    pub white_ms: u64,
}

#[derive(Deserialize)]
pub struct GameResult {
    pub winner: Option<Color>,
    pub reason: String,
}

#[derive(Deserialize)]
pub struct Move {
    color: Color,
    point: Parsed<Point>,
}

#[derive(Deserialize)]
struct Setup {
    black: Vec<Parsed<Point>>,
    white: Vec<Parsed<Point>>,
}

/// A string that its type parses.
pub struct Parsed<T>(pub T);

/// What a game is waiting for its player to do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Duty {
    AnswerChallenge,
    Act,
    AnswerOffer,
}

impl Game {
    pub fn color_of(&self, player: &str) -> Color {
        if self.black.player_id.as_deref() == Some(player) { Color::Black } else { Color::White }
    }

    pub fn opponent_of(&self, player: &str) -> &str {
        let seat = if self.color_of(player) == Color::Black { &self.white } else { &self.black };
        seat.name.as_deref().unwrap_or("a nameless opponent")
    }

    pub fn duty_of(&self, player: &str) -> Option<Duty> {
        let color = self.color_of(player);
        let own = if color == Color::Black { &self.black } else { &self.white };
        let is_to_act = match &self.swap2 {
            Some(swap2) => swap2.seat == own.number,
            None => self.turn == Some(color),
        };
        let has_offer = self.offer.as_ref().is_some_and(|offer| offer.by != color);
        match self.status {
            Status::Waiting if own.invited => Some(Duty::AnswerChallenge),
            Status::Playing if is_to_act => Some(Duty::Act),
            Status::Playing if has_offer => Some(Duty::AnswerOffer),
            _ => None,
        }
    }

    /// All that are on the board, with the moves in their order.
    pub fn stones(&self) -> Vec<(Point, Color)> {
        let mut stones = Vec::new();
        if let Some(Setup { black, white }) = &self.setup {
            stones.extend(black.iter().map(|point| (point.0, Color::Black)));
            stones.extend(white.iter().map(|point| (point.0, Color::White)));
        }
        stones.extend(self.moves.iter().map(|stone| (stone.point.0, stone.color)));
        stones
    }
}

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Parsed<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map(Self).map_err(D::Error::custom)
    }
}
