//! The step of an opening that is due.

use gomoku_rules::{
    Point,
    referee::{self, OpeningStep, Zone},
};
use serde::Serialize;
use utoipa::ToSchema;

use super::words::Choice;
use crate::http::json::{Text, texts};

#[derive(Clone, Copy, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum StepKind {
    Place,
    Choose,
    Declare,
    Propose,
    Select,
}

/// Stones are placed through the moves route, and every other step is taken through the choice route.
#[derive(Serialize, ToSchema)]
#[schema(as = OpeningStep, example = json!({"seat": 1, "step": "place", "stones_left": 3, "zone": 0}))]
pub struct OpeningStepView {
    /// The seat that is to act.
    pub seat: u8,
    step: StepKind,
    /// With `place`: how many stones the seat places in a row.
    #[serde(skip_serializing_if = "Option::is_none")]
    stones_left: Option<usize>,
    /// With `place`: the next stone goes within this many points of the centre. Null is no such limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<u8>)]
    zone: Option<Radius>,
    /// For the third stone under `pro`: it goes more than this many points from the centre.
    #[serde(skip_serializing_if = "Option::is_none")]
    beyond: Option<u8>,
    /// With `choose`.
    #[serde(skip_serializing_if = "Option::is_none")]
    choices: Option<Vec<Choice>>,
    /// With `declare`: the least `count`.
    #[serde(skip_serializing_if = "Option::is_none")]
    min: Option<usize>,
    /// With `declare`: the greatest `count`.
    #[serde(skip_serializing_if = "Option::is_none")]
    max: Option<usize>,
    /// With `propose`: how many `points` to send.
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<usize>,
    /// With `select`: those to pick a `point` from.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<String>>)]
    points: Option<Vec<Text<Point>>>,
    #[serde(skip)]
    pub due: OpeningStep,
}

#[derive(Serialize)]
struct Radius(Option<u8>);

impl OpeningStepView {
    pub fn of(game: &referee::Game) -> Option<Self> {
        let due = game.opening_step()?;
        let bare = |step| Self {
            seat: due.seat().number(),
            step,
            stones_left: None,
            zone: None,
            beyond: None,
            choices: None,
            min: None,
            max: None,
            count: None,
            points: None,
            due,
        };
        Some(match due {
            OpeningStep::Place { stones_left, zone, .. } => Self {
                stones_left: Some(stones_left),
                zone: Some(Radius(if let Zone::Within(radius) = zone {
                    Some(radius)
                } else {
                    None
                })),
                beyond: if let Zone::Outside(radius) = zone { Some(radius) } else { None },
                ..bare(StepKind::Place)
            },
            OpeningStep::Choose { choices, .. } => {
                Self { choices: Some(Choice::among(choices)), ..bare(StepKind::Choose) }
            }
            OpeningStep::Declare { min, max, .. } => {
                Self { min: Some(min), max: Some(max), ..bare(StepKind::Declare) }
            }
            OpeningStep::Propose { count, .. } => {
                Self { count: Some(count), ..bare(StepKind::Propose) }
            }
            OpeningStep::Select { points, .. } => {
                Self { points: Some(texts(&points)), ..bare(StepKind::Select) }
            }
            _ => return None,
        })
    }
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum Swap2Step {
    Place,
    Choose,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Swap2)]
pub struct Swap2View {
    /// The seat that is to act.
    seat: u8,
    /// Stones are placed through the moves route, and a choice is made through its own.
    step: Swap2Step,
    /// When the step is `place`.
    #[serde(skip_serializing_if = "Option::is_none")]
    stones_left: Option<usize>,
    /// When the step is `choose`.
    #[serde(skip_serializing_if = "Option::is_none")]
    choices: Option<Vec<Choice>>,
}

impl Swap2View {
    pub fn of(game: &referee::Game) -> Option<Self> {
        if game.terms().opening != referee::Opening::Swap2 {
            return None;
        }
        let OpeningStepView { seat, stones_left, choices, .. } = OpeningStepView::of(game)?;
        let step = if choices.is_some() { Swap2Step::Choose } else { Swap2Step::Place };
        Some(Self { seat, step, stones_left, choices })
    }
}
