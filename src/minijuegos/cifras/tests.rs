//! The solver against brute force.

use super::rules::Deal;
use super::solver::shortest;
use super::step::{Operator, Step};
use crate::chance::Chance;

/// Whether at most `steps` operations make `target`, by trying all of them.
fn reachable(numbers: &[u32], target: u32, steps: usize) -> bool {
    let pairs = (0..numbers.len()).flat_map(|j| (0..j).map(move |i| (i, j)));
    let with_pair = |(i, j): (usize, usize)| {
        let (a, b) = (numbers[i].max(numbers[j]), numbers[i].min(numbers[j]));
        let mut rest = numbers.to_vec();
        rest.remove(j);
        let results = [a + b, a - b, a * b, if a % b == 0 { a / b } else { 0 }];
        results.into_iter().filter(|&n| n > 0).any(|result| {
            rest[i] = result;
            result == target || reachable(&rest, target, steps - 1)
        })
    };
    steps > 0 && pairs.into_iter().any(with_pair)
}

fn assert_shortest(numbers: [u32; 6], target: u32, steps: &[Step]) {
    let mut hand = numbers.to_vec();
    for step in steps {
        for operand in [step.left, step.right] {
            let at = hand.iter().position(|&held| held == operand);
            hand.remove(at.unwrap_or_else(|| panic!("{steps:?} with {numbers:?}")));
        }
        let holds = match step.operator {
            Operator::Add => step.left + step.right == step.result,
            Operator::Subtract => step.left == step.result + step.right,
            Operator::Multiply => step.left * step.right == step.result,
            Operator::Divide => step.left == step.result * step.right,
        };
        assert!(holds && step.result > 0, "{step:?}");
        hand.push(step.result);
    }
    assert_eq!(hand.last(), Some(&target));
    assert!(!reachable(&numbers, target, steps.len() - 1), "{steps:?}");
}

#[test]
fn every_deal_is_in_range_and_comes_with_a_shortest_solution() {
    let mut chance = Chance::from_seed(1);
    for _ in 0..300 {
        let deal = Deal::draw(&mut chance);
        assert!(deal.numbers.is_sorted_by(|a, b| a < b));
        assert!(deal.numbers[0] >= 1 && deal.numbers[5] <= 20);
        assert!((120..=500).contains(&deal.target));
        assert_shortest(deal.numbers, deal.target, &deal.solution);
    }
}

#[test]
#[ignore = "slow"]
fn on_the_poorest_numbers_the_solver_fails_only_where_brute_force_does() {
    let numbers = [1, 2, 3, 4, 5, 6];
    let mut unsolvable = 0;
    for target in 440..=470 {
        match shortest(numbers, target) {
            Some(steps) => assert_shortest(numbers, target, &steps),
            None => {
                assert!(!reachable(&numbers, target, 5), "{target}");
                unsolvable += 1;
            }
        }
    }
    assert!((1..31).contains(&unsolvable));
}
