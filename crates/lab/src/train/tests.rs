use gomoku_engine::{
    Engine,
    training::{InputReader, Model, layout},
};
use gomoku_rules::Position;

use super::*;
use crate::{game_log::GameLog, selfplay};

fn untrained() -> Optimiser {
    Optimiser::new(vec![0.0; Section::TOTAL], &Section::ALL, &mut Rng::with_seed(1))
}

fn games(count: u64) -> anyhow::Result<Vec<GameLog>> {
    (0..count)
        .map(|seed| {
            let mut engine = Engine::new();
            let mut rng = Rng::with_seed(seed);
            let start = selfplay::opening(&mut engine, 100, 0.25, &mut rng)?;
            Ok(selfplay::play(&mut [engine], start, 200, Some(&mut rng))?.log)
        })
        .collect()
}

fn loss(weights: &[f32], sample: &Sample) -> f32 {
    let outcome = backprop::run(&mut Activations::new(), weights, sample, None);
    sample.value_weight * outcome.value_loss + backprop::POLICY_SHARE * outcome.policy_loss
}

#[test]
fn integer_inference_agrees_with_the_trainer() -> anyhow::Result<()> {
    let file = include_bytes!("../../../engine/weights/strongest.bin");
    let weights = weights::dequantise(file).context("not a weights file")?;
    assert_eq!(quantise(&weights), file);
    let model = &*Box::leak(Box::new(Model::from_bytes(file).context("bad length")?));

    let mut activations = Activations::new();
    let mut compared = 0;
    for game in games(20)? {
        let mut reader = InputReader::new(
            &Position::new(game.rule, game.size),
            Some(model),
            layout::rule_buckets(game.rule),
        );
        for point in game.moves() {
            if let Some(inputs) = reader.inputs() {
                let sample = Sample { inputs, value: 0.5, value_weight: 1.0, best: None };
                let float = sigmoid(backprop::run(&mut activations, &weights, &sample, None).value);
                assert!(
                    (float - sigmoid(reader.score().points() as f32 / 200.0)).abs() < 0.01,
                    "{float}, {:?}",
                    reader.score()
                );
                compared += 1;
            }
            reader.play(point);
        }
    }
    assert!(compared > 200);
    Ok(())
}

#[test]
fn the_gradient_is_the_slope_of_the_loss_in_every_section() -> anyhow::Result<()> {
    let weights = untrained().weights();
    let samples = samples::from_game(&games(1)?[0]);
    let sample = samples.iter().find(|sample| sample.best.is_some()).context("no sample")?;
    let mut gradient = vec![0.0; Section::TOTAL];
    backprop::run(&mut Activations::new(), &weights, sample, Some(&mut gradient));

    for section in Section::ALL {
        let steepest = section
            .range()
            .max_by(|&a, &b| gradient[a].abs().total_cmp(&gradient[b].abs()))
            .context("empty")?;
        let perturbed = |by: f32| {
            let mut weights = weights.clone();
            weights[steepest] += by;
            loss(&weights, sample)
        };
        let slope = (perturbed(0.002) - perturbed(-0.002)) / 0.004;
        assert!(
            (slope / gradient[steepest] - 1.0).abs() < 0.1,
            "{section:?}: {slope}, {}",
            gradient[steepest]
        );
    }
    Ok(())
}

#[test]
fn steps_lower_the_loss_and_a_checkpoint_resumes_them_exactly() -> anyhow::Result<()> {
    let batch = samples::from_game(&games(1)?[0]);
    let total_loss = |optimiser: &Optimiser| {
        let weights = optimiser.weights();
        batch.iter().map(|sample| loss(&weights, sample)).sum::<f32>()
    };
    let step = |optimiser: &mut Optimiser, number| {
        let gradient = gradient(&optimiser.weights(), &batch);
        optimiser.step(&gradient, Step { number, learning_rate: LEARNING_RATE, decay: 1.0 });
    };
    let mut optimiser = untrained();
    for number in 1..=40 {
        step(&mut optimiser, number);
    }
    assert!(total_loss(&optimiser) < 0.9 * total_loss(&untrained()));

    let folder = tempfile::tempdir()?;
    let path = folder.path().join("checkpoint");
    let done = checkpoint::Done { epochs: 1, steps: 40 };
    checkpoint::save(&path, done, &mut optimiser)?;
    let mut resumed = untrained();
    assert_eq!(checkpoint::resume(&path, &mut resumed)?, done);
    step(&mut optimiser, 41);
    step(&mut resumed, 41);
    assert!(optimiser.weights() == resumed.weights());
    Ok(())
}
