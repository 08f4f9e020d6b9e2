//! Shares 60 jobs among 7 machines so that the last finishes early. That is too large for a proof.

use lopper::{Cost, Improve, Optimise, Problem, Restart, Search, Solution};

const MACHINES: usize = 7;

#[derive(Clone)]
struct Shop {
    lengths: Vec<Cost>,
    /// In a neighbourhood, the machine that each job must stay on.
    kept: Vec<Option<usize>>,
}

#[derive(Clone, Default)]
struct Plan {
    machines: Vec<usize>,
    loads: [Cost; MACHINES],
}

impl Problem for Shop {
    type State = Plan;
    type Choice = usize;
    type Candidates = std::ops::Range<usize>;
    type Refusal = ();
    type Undo = ();

    fn start(&self) -> Plan {
        Plan::default()
    }

    fn candidates(&self, plan: &Plan) -> Self::Candidates {
        match self.kept.get(plan.machines.len()) {
            Some(&Some(machine)) => machine..machine + 1,
            Some(None) => 0..MACHINES,
            None => 0..0,
        }
    }

    fn test(&self, _: &Plan, _: usize) -> Result<(), ()> {
        Ok(())
    }

    fn choose(&self, plan: &mut Plan, machine: usize) {
        plan.loads[machine] += self.lengths[plan.machines.len()];
        plan.machines.push(machine);
    }

    fn undo(&self, plan: &mut Plan, machine: usize, (): ()) {
        plan.machines.pop();
        plan.loads[machine] -= self.lengths[plan.machines.len()];
    }

    fn is_solution(&self, plan: &Plan) -> bool {
        plan.machines.len() == self.lengths.len()
    }
}

impl Optimise for Shop {
    fn cost(&self, plan: &Plan) -> Cost {
        plan.loads.into_iter().max().unwrap_or(0)
    }

    fn lower_bound(&self, plan: &Plan) -> Cost {
        self.cost(plan).max(self.lengths.iter().sum::<Cost>() / MACHINES as Cost)
    }
}

impl Restart for Shop {
    fn revised(&self, _: &Plan) -> Self {
        self.clone()
    }
}

impl Improve for Shop {
    fn neighbourhood(&self, best: &Solution<Self>, freed: f64, seed: u64) -> Option<Self> {
        let mut random = fastrand::Rng::with_seed(seed);
        let kept = best.state.machines.iter().map(|&it| (random.f64() > freed).then_some(it));
        Some(Self { kept: kept.collect(), ..self.clone() })
    }
}

fn main() {
    let lengths = Vec::from_iter((1..=60).map(|job| 1000 + job * job * 7919 % 9000));
    let shop = Shop { kept: vec![None; lengths.len()], lengths };
    let search = || Search::new(&shop).node_limit(300_000);

    let best = search().best_with_restarts(500, |_| {}).value;
    let plain = search().best().value;
    let [improved, plain] = [&best.solution, &plain].map(|it| it.as_ref().and_then(|it| it.cost));
    println!("{improved:?} with a gap of {:?}, where branch and bound has {plain:?}", best.gap());
    assert!(improved < plain);
}
