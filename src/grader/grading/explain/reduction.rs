//! Reduces a failing case in two steps, so that a change of fault on the way can be seen.
//!
//! Its *cut* is the case less every part that it can fail without, and has the case's own values. Its *root*
//! is the cut with the simplest values too. Those make ties and touch limits, where another fault may lie.

use std::cmp::Ordering;
use std::collections::{BTreeSet, HashMap};

use super::symptom::{Manner, words};
use super::{Shrinker, Symptom};
use crate::grader::grading::Trial;
use crate::grader::model::{Case, Outcome, Result};
use crate::grader::pattern::{self, Choice, Method};
use crate::grader::runner::Runner;

#[derive(Clone)]
pub struct Failure {
    pub case: Case,
    pub trial: Trial,
}

impl Failure {
    pub fn manner(&self) -> Manner {
        Manner::of(&self.trial)
    }

    pub fn answers(&self) -> Vec<&[u8]> {
        self.case
            .input
            .stdin
            .split_inclusive(|&b| b == b'\n')
            .collect()
    }

    /// It goes wrong in the same manner on the same answers, though they may go to other questions.
    pub fn is_twin_of(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|failure| {
            let (case, mut answers) = (&failure.case, failure.answers());
            answers.sort_unstable();
            let given = (&case.input.args, &case.input.env, &case.input.files);
            (answers, given, failure.manner())
        });
        own == others
            && (self.case.input.stdin == other.case.input.stdin
                || wanted(&self.trial) == wanted(&other.trial))
    }
}

/// The part of the golden that a trial was held to.
pub fn wanted(trial: &Trial) -> &[u8] {
    (trial.fault.as_ref()).map_or(&[], |evidence| &evidence.expected.text)
}

#[derive(Clone)]
pub struct Reduction {
    pub cut: Failure,
    pub root: Failure,
    /// Those of the cut and of the root, if they are known.
    choices: Option<[Vec<Choice>; 2]>,
}

impl Reduction {
    /// A failure that is shown as it is.
    pub fn none(failure: Failure) -> Self {
        Self {
            cut: failure.clone(),
            root: failure,
            choices: None,
        }
    }

    /// Simpler values let it do without a part that it needed.
    pub fn has_lost_parts(&self) -> bool {
        (self.choices.iter()).any(|[cut, root]| root.len() < cut.len())
    }

    /// The root has the parts of the cut, and its ties and no others.
    pub fn is_faithful(&self) -> bool {
        let ties = |choices| {
            let outline = outline(choices).into_iter();
            outline.map(|(site, order)| (site, order == Some(Ordering::Equal)))
        };
        (self.choices.iter()).all(|[cut, root]| ties(cut).eq(ties(root)))
    }

    /// Scripts that lie between this cut and another with the same root. One fault would fail them all.
    fn between(&self, other: &Self) -> Vec<Vec<Choice>> {
        let (Some([own, root]), Some([others, _])) = (&self.choices, &other.choices) else {
            return Vec::new();
        };
        if !self.is_faithful()
            || !other.is_faithful()
            || self.root.case.input.stdin != other.root.case.input.stdin
        {
            return Vec::new();
        }
        let sites = |a: &[Choice], b: &[Choice], differ: fn(&Choice, &Choice) -> bool| {
            let pairs = a.iter().zip(b).filter(|(a, b)| differ(a, b));
            BTreeSet::from_iter(pairs.map(|(a, _)| a.site))
        };
        let own_at = |sites: BTreeSet<usize>| {
            let pick = |(a, b): (&Choice, &Choice)| if sites.contains(&a.site) { *a } else { *b };
            Vec::from_iter(own.iter().zip(others).map(pick))
        };
        // As far from the root as either cut is; and the other's values with this one's alternatives.
        let mut far = sites(own, root, |a, b| a != b);
        let mut scripts =
            Vec::from_iter((outline(own) == outline(others)).then(|| own_at(far.clone())));
        far.append(&mut sites(own, others, |a, b| {
            a.alternative != b.alternative
        }));
        scripts.push(own_at(far));
        scripts
    }
}

/// The site of each choice, and how it compares with the one before it there.
fn outline(choices: &[Choice]) -> Vec<(usize, Option<Ordering>)> {
    let mut last = HashMap::new();
    let step = |&choice: &Choice| {
        let before = last.insert(choice.site, choice);
        (choice.site, before.map(|before| choice.cmp(&before)))
    };
    choices.iter().map(step).collect()
}

/// Without a shrinker, every failure stays as it is.
pub struct Reducer<'a>(pub Option<Shrinker<'a, Runner<'a>>>);

impl Reducer<'_> {
    pub fn reduce(&mut self, failure: Failure) -> Result<Reduction> {
        let cut = self.cut(failure)?;
        self.simplify(cut, |_| true)
    }

    /// The first difference may move, as long as the same kind of result is wanted.
    pub fn cut(&mut self, failure: Failure) -> Result<Failure> {
        let Trial { outcome, .. } = failure.trial;
        let (symptom, kind) = (Symptom::of(&failure.trial), words(wanted(&failure.trial)));
        let wants_the_same = |trial: &Trial| {
            [outcome, trial.outcome] == [Outcome::WrongAnswer; 2] && words(wanted(trial)) == kind
        };
        self.search(pattern::cut, failure, |trial| {
            Symptom::of(trial) == symptom || wants_the_same(trial)
        })
    }

    pub fn simplify(&mut self, cut: Failure, keeps: impl Fn(&Trial) -> bool) -> Result<Reduction> {
        let manner = cut.manner();
        let still_fails = |trial: &Trial| Manner::of(trial) == manner && keeps(trial);
        let cut_choices = self.choices(&cut)?;
        let root = self.search(pattern::shrink, cut.clone(), still_fails)?;
        let choices = cut_choices.zip(self.choices(&root)?).map(Into::into);
        Ok(Reduction { cut, root, choices })
    }

    /// Whether two cuts with the same root have different faults. A script that mixes the values of the two would
    /// fail if they had one fault, so they have two if such a script passes.
    ///
    /// Example: a program never crowns a student whose scores are all 0, and also stops at a small `n`.
    /// Both cuts reduce to "no champion" for one student, but an `S` with scores above 0 passes.
    pub fn need_different_values(&mut self, one: &Reduction, other: &Reduction) -> Result<bool> {
        let Some(shrinker) = &mut self.0 else {
            return Ok(false);
        };
        for script in one.between(other) {
            if shrinker.passes(&one.root.case, &script)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The smallest script that is found to fail in any way, on a budget of its own.
    pub fn smallest_script(self, case: Case) -> Result<Vec<u8>> {
        let Some(mut shrinker) = self.0 else {
            return Ok(case.input.stdin);
        };
        shrinker.renew_budget();
        let smaller = shrinker.shrink(&case, |trial| trial.outcome.is_fault())?;
        Ok(smaller.map_or(case.input.stdin, |(case, _)| case.input.stdin))
    }

    fn choices(&mut self, failure: &Failure) -> Result<Option<Vec<Choice>>> {
        (self.0.as_mut()).map_or(Ok(None), |shrinker| shrinker.choices(&failure.case))
    }

    fn search(
        &mut self,
        method: Method,
        failure: Failure,
        still_fails: impl Fn(&Trial) -> bool,
    ) -> Result<Failure> {
        let Some(shrinker) = &mut self.0 else {
            return Ok(failure);
        };
        let smaller = shrinker.search(method, &failure.case, still_fails)?;
        Ok(smaller.map_or(failure, |(case, trial)| Failure { case, trial }))
    }
}
