//! The objects inside a game.

use gomoku_engine::Strength;
use gomoku_rules::{self as rules, Point, Position, Setup, Timestamp, Verdict, referee};
use serde::Serialize;
use utoipa::ToSchema;

use super::words::{Foul, Reason};
use crate::{
    games::{Game, Holder},
    http::{
        json::{Text, Time, texts},
        words::Color,
    },
    players::PlayerId,
};

#[derive(Serialize, ToSchema)]
#[schema(as = Seat, example = json!({"seat": 1, "name": "Ana", "player_id": "3f9a1c0b7d2e4a65", "registered": false, "ai_level": null, "ai_rating": null, "open": false, "invited": false, "rating": null, "rating_change": null}))]
pub struct SeatView<'a> {
    /// 1 or 2. It stays with its holder when an opening changes the colours.
    pub seat: u8,
    /// A player's name, or in an imported game the label that the file gave.
    #[schema(required)]
    name: Option<&'a str>,
    /// The `id` of the player, whatever their name.
    #[schema(value_type = Option<String>, required)]
    player_id: Option<Text<PlayerId>>,
    /// Whether the seat acts only with its player's token.
    registered: bool,
    /// With `ai_rating`, the nearest level.
    #[schema(required)]
    ai_level: Option<u8>,
    /// If the AI was asked for by a rating.
    #[schema(required)]
    ai_rating: Option<u16>,
    /// Whether anyone may join.
    pub open: bool,
    /// Whether the player has been challenged and has yet to accept.
    invited: bool,
    /// In a rated game, as it was at the start.
    #[schema(required)]
    rating: Option<f64>,
    /// Once a rated game is finished. It is 0 for the AI, and if a seat never acted.
    #[schema(required)]
    rating_change: Option<f64>,
    #[serde(skip)]
    pub holder: &'a Holder,
}

impl<'a> SeatView<'a> {
    pub fn of(game: &'a Game, color: rules::Color) -> Self {
        let seat = game.play.seat_of(color);
        let holder = game.holder(seat);
        Self {
            seat: seat.number(),
            name: holder.label(),
            player_id: holder.player().map(|player| Text(player.id)),
            registered: holder.is_registered(),
            ai_level: holder.ai().map(|strength| strength.level().get()),
            ai_rating: holder.ai().and_then(Strength::chosen_rating),
            open: matches!(holder, Holder::Open),
            invited: matches!(holder, Holder::Invited(_)),
            rating: game.ratings.map(|ratings| ratings[seat.index()]),
            rating_change: game.rating_changes.map(|changes| changes[seat.index()]),
            holder,
        }
    }
}

#[derive(Clone, Copy, Serialize, ToSchema)]
#[schema(as = Move, example = json!({"color": "black", "point": "h8", "row": 8, "col": 8, "at": "2026-12-25T10:00:00.000Z"}))]
pub struct MoveView {
    pub color: Color,
    #[schema(value_type = String)]
    pub point: Text<Point>,
    /// From 1 at the bottom.
    pub row: u8,
    /// From 1 on the left.
    pub col: u8,
    #[schema(value_type = String, format = DateTime)]
    at: Time,
}

impl MoveView {
    pub fn new(color: rules::Color, point: Point, at: Timestamp) -> Self {
        Self {
            color: color.into(),
            point: Text(point),
            row: point.row(),
            col: point.col(),
            at: Time(at),
        }
    }
}

#[derive(Serialize, ToSchema)]
#[schema(as = Pass)]
pub struct PassView {
    pub color: Color,
    /// How many moves came before it.
    pub after: usize,
}

impl PassView {
    pub fn all(position: &Position) -> Vec<Self> {
        position
            .passes()
            .iter()
            .map(|pass| Self { color: pass.color.into(), after: pass.after })
            .collect()
    }
}

#[derive(Serialize, ToSchema)]
#[schema(as = Forbidden)]
pub struct ForbiddenView {
    #[schema(value_type = String, example = "g7")]
    pub point: Text<Point>,
    kind: Foul,
}

impl ForbiddenView {
    pub fn all(position: &Position) -> Vec<Self> {
        position
            .forbidden()
            .into_iter()
            .map(|(point, foul)| Self { point: Text(point), kind: foul.into() })
            .collect()
    }
}

#[derive(Serialize, ToSchema)]
#[schema(as = GameResult)]
pub struct ResultView<'a> {
    /// Null in a draw.
    #[schema(required)]
    pub winner: Option<Color>,
    /// Null in a draw, and for the AI or a person with no name.
    #[schema(required, example = "Ana")]
    winner_name: Option<&'a str>,
    pub reason: Reason,
    /// The winning line from end to end. It is empty unless the reason is `five`.
    #[schema(value_type = Vec<String>, example = json!(["h8", "i8", "j8", "k8", "l8"]))]
    pub line: Vec<Text<Point>>,
}

impl<'a> ResultView<'a> {
    pub fn of(game: &'a Game) -> Option<Self> {
        let outcome = game.play.outcome()?;
        Some(Self {
            winner: outcome.winner.map(|seat| game.play.color_of(seat).into()),
            winner_name: outcome.winner.and_then(|seat| game.holder(seat).label()),
            reason: outcome.reason.into(),
            line: match game.play.position().verdict() {
                Some(Verdict::Five { line, .. }) => texts(line),
                Some(Verdict::NoMoves) | None => Vec::new(),
            },
        })
    }
}

#[derive(Serialize, ToSchema)]
#[schema(as = Setup)]
pub struct SetupView {
    #[schema(value_type = Vec<String>)]
    black: Vec<Text<Point>>,
    #[schema(value_type = Vec<String>)]
    white: Vec<Text<Point>>,
}

impl SetupView {
    pub fn of(setup: &Setup) -> Option<Self> {
        (!setup.is_empty()).then(|| Self { black: texts(&setup.black), white: texts(&setup.white) })
    }
}

/// What an imported file says of its game, in the file's own words.
#[derive(Serialize, ToSchema)]
#[schema(as = Info)]
pub struct InfoView<'a> {
    #[schema(required, example = "2025-03-01")]
    date: Option<&'a str>,
    #[schema(required)]
    event: Option<&'a str>,
    #[schema(required)]
    round: Option<&'a str>,
}

impl<'a> InfoView<'a> {
    pub fn of(game: &'a Game) -> Option<Self> {
        let info = &game.source.info;
        (!info.is_empty()).then_some(Self {
            date: info.date.as_deref(),
            event: info.event.as_deref(),
            round: info.round.as_deref(),
        })
    }
}

/// One of renju's 26 starts.
#[derive(Serialize, ToSchema)]
#[schema(as = OpeningName, example = json!({"code": "D4", "name": "Kagetsu"}))]
pub struct OpeningNameView {
    pub code: &'static str,
    pub name: &'static str,
}

impl OpeningNameView {
    pub fn of(position: &Position) -> Option<Self> {
        position.opening_name().map(|opening| Self { code: opening.code(), name: opening.name() })
    }
}

#[derive(PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum OfferKind {
    Draw,
    Undo,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Offer)]
pub struct OfferView {
    pub kind: OfferKind,
    pub by: Color,
    /// How many moves an undo would take back.
    #[serde(skip_serializing_if = "Option::is_none")]
    plies: Option<usize>,
}

impl OfferView {
    pub fn of(game: &referee::Game) -> Option<Self> {
        let offer = game.offer()?;
        let (kind, plies) = match offer.kind {
            rules::OfferKind::Draw => (OfferKind::Draw, None),
            rules::OfferKind::Undo(plies) => (OfferKind::Undo, Some(plies)),
        };
        Some(Self { kind, by: game.color_of(offer.by).into(), plies })
    }
}

/// The limits on a single turn that the game was made with.
#[derive(Serialize, ToSchema)]
#[schema(as = Deadlines)]
pub struct DeadlinesView {
    #[schema(required)]
    first_move_s: Option<u64>,
    #[schema(required)]
    move_s: Option<u64>,
}

impl DeadlinesView {
    pub fn of(game: &referee::Game) -> Option<Self> {
        let deadlines = game.deadlines();
        let first_move_s = deadlines.first_move.map(|limit| limit.as_secs());
        let move_s = deadlines.each_move.map(|limit| limit.as_secs());
        first_move_s.or(move_s).map(|_| Self { first_move_s, move_s })
    }
}

/// The times as they stood at `since`. Subtract the time since then from the running side's.
#[derive(Serialize, ToSchema)]
#[schema(as = Clock)]
pub struct ClockView {
    initial_s: u64,
    increment_s: u64,
    #[schema(value_type = u64)]
    pub black_ms: u128,
    #[schema(value_type = u64)]
    pub white_ms: u128,
    /// Null until each seat has acted, on the AI's turn, and after the end.
    #[schema(required)]
    running: Option<Color>,
    #[schema(value_type = Option<String>, format = DateTime, required)]
    since: Option<Time>,
}

impl ClockView {
    pub fn of(game: &referee::Game) -> Option<Self> {
        let (control, clocks) = game.terms().time_control.zip(game.clocks())?;
        let [black_ms, white_ms] =
            rules::Color::ALL.map(|color| clocks.left[game.seat_of(color).index()].as_millis());
        Some(Self {
            initial_s: control.initial.as_secs(),
            increment_s: control.increment.as_secs(),
            black_ms,
            white_ms,
            running: clocks.running.map(|(seat, _)| game.color_of(seat).into()),
            since: clocks.running.map(|(_, since)| Time(since)),
        })
    }
}
