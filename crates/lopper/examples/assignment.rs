//! Branch and bound: give each worker one job, at the least total cost. An observer prints each
//! improvement.

use lopper::{Cost, Event, Optimise, Order, Problem, Search, Ties};

struct Assignment([[Cost; 4]; 4]);

impl Problem for Assignment {
    /// The job of each worker so far.
    type State = Vec<usize>;
    type Choice = usize;
    type Candidates = std::ops::Range<usize>;
    type Refusal = &'static str;
    type Undo = ();

    fn start(&self) -> Vec<usize> {
        Vec::new()
    }

    fn candidates(&self, jobs: &Vec<usize>) -> Self::Candidates {
        if self.is_solution(jobs) { 0..0 } else { 0..self.0.len() }
    }

    fn test(&self, jobs: &Vec<usize>, job: usize) -> Result<(), &'static str> {
        if jobs.contains(&job) { Err("the job is taken") } else { Ok(()) }
    }

    fn choose(&self, jobs: &mut Vec<usize>, job: usize) {
        jobs.push(job);
    }

    fn undo(&self, jobs: &mut Vec<usize>, _: usize, (): ()) {
        jobs.pop();
    }

    fn is_solution(&self, jobs: &Vec<usize>) -> bool {
        jobs.len() == self.0.len()
    }
}

impl Optimise for Assignment {
    fn cost(&self, jobs: &Vec<usize>) -> Cost {
        jobs.iter().zip(&self.0).map(|(&job, costs)| costs[job]).sum()
    }

    /// Each worker left takes the cheapest free job, even if another takes it too.
    fn lower_bound(&self, jobs: &Vec<usize>) -> Cost {
        let free = || (0..self.0.len()).filter(|job| !jobs.contains(job));
        let cheapest = |costs: &[Cost; 4]| free().map(|job| costs[job]).min();
        self.cost(jobs) + self.0[jobs.len()..].iter().filter_map(cheapest).sum::<Cost>()
    }
}

fn main() {
    let problem = Assignment([[9, 2, 7, 8], [6, 4, 3, 7], [5, 8, 1, 8], [7, 6, 9, 4]]);
    lopper::laws::check(&problem);
    lopper::laws::check_bounds(&problem);

    for order in [Order::DepthFirst, Order::LeastCost(Ties::Newest)] {
        let search = Search::new(&problem).order(order).observe(|jobs, event| {
            if let Event::Solution { cost: Some(cost), .. } = event {
                println!("  {jobs:?} costs {cost}");
            }
        });
        let best = search.best();
        println!("{order:?} proved the best in {} tries", best.stats.tried);
        assert_eq!(best.value.and_then(|found| found.cost), Some(13));
    }
}
