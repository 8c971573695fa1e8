//! A game without its stones, for lists and notices.

use serde::Serialize;
use utoipa::ToSchema;

use super::{
    game::GameView,
    opening::{OpeningStepView, Swap2View},
    parts::{
        ClockView, DeadlinesView, InfoView, MoveView, OfferView, OpeningNameView, PassView,
        ResultView, SeatView,
    },
    words::{Opening, Status},
};
use crate::{
    games::{Game, GameId, TournamentId},
    http::{
        json::{Text, Time},
        words::{Color, Rule},
    },
};

/// A `Game` without `board`, `moves`, `setup` and `forbidden`, and with `plies` and `to_act`.
#[derive(Serialize, ToSchema)]
#[expect(clippy::struct_excessive_bools, reason = "the API sets its fields")]
pub struct Summary<'a> {
    #[schema(value_type = String)]
    id: Text<GameId>,
    version: i64,
    status: Status,
    /// How many moves have been played.
    plies: usize,
    /// The colour of the seat that must act, while the game is being played. It differs from `turn`
    /// in an opening.
    #[schema(required)]
    to_act: Option<Color>,
    #[schema(required)]
    turn: Option<Color>,
    size: u8,
    rule: Rule,
    first: Color,
    opening: Opening,
    #[schema(required)]
    opening_name: Option<OpeningNameView>,
    rated: bool,
    counted: bool,
    public: bool,
    abortable: bool,
    imported: bool,
    archived: bool,
    black: SeatView<'a>,
    white: SeatView<'a>,
    passes: Vec<PassView>,
    #[schema(required)]
    last_move: Option<MoveView>,
    #[schema(required)]
    ai_move: Option<MoveView>,
    #[schema(required)]
    result: Option<ResultView<'a>>,
    #[schema(required)]
    offer: Option<OfferView>,
    #[schema(required)]
    clock: Option<ClockView>,
    #[schema(required)]
    deadlines: Option<DeadlinesView>,
    #[schema(value_type = Option<String>, format = DateTime, required)]
    deadline: Option<Time>,
    #[schema(required)]
    opening_step: Option<OpeningStepView>,
    #[schema(required)]
    declared: Option<usize>,
    #[schema(required)]
    swap2: Option<Swap2View>,
    #[schema(value_type = Option<String>, required)]
    rematch: Option<Text<GameId>>,
    rematch_asked: bool,
    #[schema(required)]
    created_by: Option<&'a str>,
    #[schema(value_type = Option<String>, required)]
    tournament: Option<Text<TournamentId>>,
    #[schema(required)]
    info: Option<InfoView<'a>>,
    warnings: Vec<&'a str>,
    #[schema(value_type = String, format = DateTime)]
    created_at: Time,
    #[schema(value_type = String, format = DateTime)]
    updated_at: Time,
}

impl<'a> Summary<'a> {
    pub fn new(game: &Game, view: GameView<'a>) -> Self {
        Self {
            id: view.id,
            version: view.version,
            status: view.status,
            plies: view.moves.len(),
            to_act: game.seat_to_act().map(|seat| game.play.color_of(seat).into()),
            turn: view.turn,
            size: view.size,
            rule: view.rule,
            first: view.first,
            opening: view.opening,
            opening_name: view.opening_name,
            rated: view.rated,
            counted: view.counted,
            public: view.public,
            abortable: view.abortable,
            imported: view.imported,
            archived: view.archived,
            black: view.black,
            white: view.white,
            passes: view.passes,
            last_move: view.last_move,
            ai_move: view.ai_move,
            result: view.result,
            offer: view.offer,
            clock: view.clock,
            deadlines: view.deadlines,
            deadline: view.deadline,
            opening_step: view.opening_step,
            declared: view.declared,
            swap2: view.swap2,
            rematch: view.rematch,
            rematch_asked: view.rematch_asked,
            created_by: view.created_by,
            tournament: view.tournament,
            info: view.info,
            warnings: view.warnings,
            created_at: view.created_at,
            updated_at: view.updated_at,
        }
    }
}
