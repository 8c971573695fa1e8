use gomoku_engine::{
    Engine, Limits,
    training::{InputReader, Inputs, Model, layout},
};
use gomoku_rules::Position;

use super::{network::POLICY_SHARE, *};
use crate::{game_log::GameLog, opening, selfplay, variants::Variants};

fn untrained(architecture: Architecture) -> Optimiser {
    let start = zeros(architecture.weight_count());
    Optimiser::new(architecture, start, architecture.sections(), &mut Rng::with_seed(1))
}

fn games(count: u64) -> anyhow::Result<Vec<GameLog>> {
    (0..count)
        .map(|seed| {
            let mut engine = Engine::new();
            let mut rng = Rng::with_seed(seed);
            let empty = Variants::default().draw(&mut rng)?;
            let start = opening::balanced(&mut engine, &empty, 100, 0.25, &mut rng);
            Ok(selfplay::play(&mut [engine], start, &Limits::default().nodes(200), Some(&mut rng))?
                .log)
        })
        .collect()
}

fn loss(network: &Network, sample: &Sample) -> f32 {
    let outcome = network.run(&mut Activations::default(), sample, None);
    sample.value_weight * outcome.value_loss + POLICY_SHARE * outcome.policy_loss
}

#[test]
fn integer_inference_agrees_with_the_trainer() -> anyhow::Result<()> {
    let files: [&[u8]; 2] = [
        include_bytes!("../../../engine/weights/strongest.bin"),
        include_bytes!("../../../engine/weights/rated.bin"),
    ];
    let games = games(12)?;
    for file in files {
        let (architecture, weights) = weights::dequantise(file).context("not a weights file")?;
        assert!(quantise(architecture, &weights) == file);
        let network = Network::new(architecture, weights);
        let model = &*Box::leak(Box::new(Model::from_bytes(file).context("bad length")?));

        let mut errors = Vec::new();
        for game in &games {
            let empty = Position::new(game.rule, game.size);
            let mut reader = InputReader::new(&empty, Some(model), layout::rule_buckets(game.rule));
            for point in game.moves() {
                if let Some(inputs) = reader.inputs() {
                    errors.push(rounding_errors(&network, &reader, inputs));
                }
                reader.play(point);
            }
        }
        assert!(errors.len() > 200);

        // For the value and the policy: the greatest error, and the mean. A regional network rounds
        // in two more layers.
        let bounds = match architecture {
            Architecture::Global => [(0.01, 0.003), (0.01, 0.003)],
            Architecture::Regional => [(0.02, 0.003), (0.05, 0.008)],
        };
        for (output, (greatest, mean)) in bounds.into_iter().enumerate() {
            let errors = errors.iter().map(|errors| errors[output]);
            let found = (
                errors.clone().fold(0.0, f32::max),
                errors.clone().sum::<f32>() / errors.len() as f32,
            );
            assert!(
                found.0 < greatest && found.1 < mean,
                "{architecture:?}, output {output}: {found:?}"
            );
        }
    }
    Ok(())
}

/// How far integer inference is from the trainer in the chance of winning, and at most in that of a move.
fn rounding_errors(network: &Network, reader: &InputReader, inputs: Inputs) -> [f32; 2] {
    let moves: Vec<_> = inputs.squares[..inputs.moves].iter().map(|square| square.point).collect();
    let best = (!moves.is_empty()).then_some(0);
    let sample = Sample { inputs, value: 0.5, value_weight: 1.0, best };
    let mut activations = Activations::default();
    let outcome = network.run(&mut activations, &sample, None);
    if let Some(uncertainty) = outcome.uncertainty {
        let points = (200.0 * uncertainty).clamp(0.0, 300.0);
        assert!((points - reader.uncertainty() as f32).abs() < 10.0, "{points}");
    }
    let value = sigmoid(outcome.value) - sigmoid(reader.score().points() as f32 / 200.0);

    let odds: Vec<_> = reader.policy(&moves).map(|policy| (policy as f32 / 200.0).exp()).collect();
    let total: f32 = odds.iter().sum();
    // A move's slope is its share of the policy, unless it is the searched one.
    let moves = activations.moves.iter().zip(odds).skip(1);
    let policy = moves.map(|(slope, odds)| (slope / POLICY_SHARE - odds / total).abs());
    // Unlike `f32::max`, this order keeps a NaN.
    [value.abs(), policy.max_by(f32::total_cmp).unwrap_or(0.0)]
}

#[test]
fn the_gradient_is_the_slope_of_the_loss_in_every_section() -> anyhow::Result<()> {
    let samples = samples::from_game(&games(1)?[0]);
    let sample = samples.iter().find(|sample| sample.best.is_some()).context("no sample")?;
    for architecture in [Architecture::Global, Architecture::Regional] {
        let network = untrained(architecture).network();
        let gradient = gradient(&network, std::slice::from_ref(sample));
        for &section in architecture.sections() {
            let steepest = section
                .range()
                .max_by(|&a, &b| gradient[a].abs().total_cmp(&gradient[b].abs()))
                .context("empty")?;
            let perturbed = |by: f32| {
                let mut weights = network.weights.clone();
                weights[steepest] += by;
                let network = Network::new(architecture, weights);
                if section == Section::Uncertainty {
                    network.run(&mut Activations::default(), sample, None).uncertainty_loss
                } else {
                    loss(&network, sample)
                }
            };
            // Two steps of the integer that the weight becomes, or more where those are too fine.
            let nudge = (2.0 / section.unit()).max(0.0002);
            let slope = (perturbed(nudge) - perturbed(-nudge)) / (2.0 * nudge);
            let expected = gradient[steepest];
            assert!((slope / expected - 1.0).abs() < 0.1, "{section:?}: {slope}, {expected}");
        }
    }
    Ok(())
}

#[test]
fn a_position_with_a_vcf_is_no_sample() -> anyhow::Result<()> {
    let samples = |opening: &str| -> anyhow::Result<usize> {
        let line = format!("freestyle 15 {} b7:0", opening.replace(' ', ""));
        Ok(samples::from_game(&line.parse()?).len())
    };
    // White has a four of its own, so it takes a search to see that black's four-three on i8 wins.
    assert_eq!(samples("f8 e8 g8 a1 h8 a2 i9 a3 i10 o15")?, 0);
    assert_eq!(samples("f8 e8 g8 a1 h8 a2 i9 a3 m2 o15")?, 1);
    Ok(())
}

#[test]
fn steps_lower_the_loss_and_a_checkpoint_resumes_them_exactly() -> anyhow::Result<()> {
    let batch = samples::from_game(&games(1)?[0]);
    let total_loss = |optimiser: &Optimiser| {
        let network = optimiser.network();
        batch.iter().map(|sample| loss(&network, sample)).sum::<f32>()
    };
    let step = |optimiser: &mut Optimiser, number| {
        let gradient = gradient(&optimiser.network(), &batch);
        optimiser.step(&gradient, Step { number, learning_rate: LEARNING_RATE, decay: 1.0 });
    };
    let mut optimiser = untrained(Architecture::Regional);
    for number in 1..=10 {
        step(&mut optimiser, number);
    }
    assert!(total_loss(&optimiser) < 0.9 * total_loss(&untrained(Architecture::Regional)));

    let folder = tempfile::tempdir()?;
    let path = folder.path().join("checkpoint");
    let done = checkpoint::Done { epochs: 1, steps: 10 };
    checkpoint::save(&path, done, &mut optimiser)?;
    let mut resumed = untrained(Architecture::Regional);
    assert_eq!(checkpoint::resume(&path, &mut resumed)?, done);
    step(&mut optimiser, 11);
    step(&mut resumed, 11);
    assert!(optimiser.network().weights == resumed.network().weights);
    Ok(())
}
