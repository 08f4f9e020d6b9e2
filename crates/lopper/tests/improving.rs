//! Optimising with restarts and neighbourhoods, on random assignments of jobs to workers.

use lopper::{Cost, Improve, Optimise, Problem, Restart, Search, Solution, Status, Stop, laws};

#[derive(Clone)]
struct Jobs {
    /// For each job, what each worker asks.
    prices: Vec<Vec<Cost>>,
    kept: Vec<Option<usize>>,
}

impl Jobs {
    fn random(size: usize, seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let row = |_| (0..size).map(|_| random.i32(-20..100).into()).collect();
        Self { prices: (0..size).map(row).collect(), kept: vec![None; size] }
    }

    /// The least cost, from a table over the sets of workers.
    fn least(&self) -> Cost {
        let mut least = vec![0; 1 << self.kept.len()];
        for set in 1..least.len() {
            let prices = self.prices[set.count_ones() as usize - 1].iter().enumerate();
            let own = prices.filter(|it| set >> it.0 & 1 == 1);
            least[set] = own.map(|(worker, price)| least[set ^ 1 << worker] + price).min().unwrap();
        }
        least[least.len() - 1]
    }
}

/// The workers so far, and whether the ceiling has ruled them out.
type Plan = (Vec<usize>, bool);

impl Problem for Jobs {
    type State = Plan;
    type Choice = usize;
    type Candidates = std::ops::Range<usize>;
    type Refusal = ();
    type Undo = ();

    fn start(&self) -> Plan {
        Plan::default()
    }

    fn candidates(&self, (workers, has_failed): &Plan) -> Self::Candidates {
        let kept = self.kept.get(workers.len()).filter(|_| !has_failed);
        kept.map_or(0..0, |kept| kept.map_or(0..self.kept.len(), |it| it..it + 1))
    }

    fn test(&self, plan: &Plan, worker: usize) -> Result<(), ()> {
        if plan.0.contains(&worker) { Err(()) } else { Ok(()) }
    }

    fn choose(&self, plan: &mut Plan, worker: usize) {
        plan.0.push(worker);
    }

    fn choose_within(&self, plan: &mut Plan, worker: usize, ceiling: Cost) {
        self.choose(plan, worker);
        let open = |prices: &Vec<Cost>| {
            (0..prices.len()).filter(|it| !plan.0.contains(it)).map(|it| prices[it]).min()
        };
        plan.1 = self.cost(plan)
            + self.prices[plan.0.len()..].iter().filter_map(open).sum::<Cost>()
            > ceiling;
    }

    fn undo(&self, plan: &mut Plan, _: usize, (): ()) {
        plan.0.pop();
        plan.1 = false;
    }

    fn is_solution(&self, plan: &Plan) -> bool {
        plan.0.len() == self.kept.len() && !plan.1
    }
}

impl Optimise for Jobs {
    fn cost(&self, plan: &Plan) -> Cost {
        plan.0.iter().zip(&self.prices).map(|(&worker, prices)| prices[worker]).sum()
    }

    fn lower_bound(&self, plan: &Plan) -> Cost {
        self.cost(plan)
            + self.prices[plan.0.len()..].iter().filter_map(|it| it.iter().min()).sum::<Cost>()
    }
}

impl Restart for Jobs {
    fn revised(&self, _: &Plan) -> Self {
        self.clone()
    }
}

impl Improve for Jobs {
    fn neighbourhood(&self, best: &Solution<Self>, freed: f64, seed: u64) -> Option<Self> {
        let mut random = fastrand::Rng::with_seed(seed);
        let kept = best.state.0.iter().map(|&it| (random.f64() > freed).then_some(it));
        Some(Self { kept: kept.collect(), ..self.clone() })
    }
}

#[test]
fn propagating_the_ceiling_keeps_the_laws() {
    (0..10).for_each(|seed| laws::check_bounds(&Jobs::random(4, seed)));
}

#[test]
fn each_solution_is_better_than_the_last_and_the_optimum_is_proved() {
    for seed in 0..40 {
        let (jobs, mut costs) = (Jobs::random(7, seed), Vec::new());
        let report =
            Search::new(&jobs).best_with_restarts(1 + seed, |it| costs.push(it.cost.unwrap()));
        assert!(costs.is_sorted_by(|a, b| a > b));
        assert_eq!((report.status, report.value.gap()), (Status::Solved, Some(0)));
        assert_eq!([costs[costs.len() - 1], report.value.bound], [jobs.least(); 2]);
    }
}

#[test]
fn at_a_limit_the_optimum_lies_between_the_bound_and_the_best() {
    for seed in 0..20 {
        let (jobs, limit) = (Jobs::random(14, seed), 500 + 200 * seed);
        let report = Search::new(&jobs).node_limit(limit).best_with_restarts(150, |_| {});
        assert_eq!((report.status, report.stats.tried), (Status::Stopped(Stop::Nodes), limit));
        assert!(
            (report.value.bound..=report.value.solution.unwrap().cost.unwrap())
                .contains(&jobs.least())
        );
    }
}
