//! Checks the words of a program's sentences against those of the reference's that they are paired with.

use super::habits::Habits;
use super::reference::{Results, Sentence};
use super::value::Likeness;
use super::words::{SHORTEST, TELLING, Words};

/// Whether `words` may be the reference's complaint about an answer, which is its only sentence. Asking again shows what a
/// complaint means, so any words will do that are not just a prompt's, or the ones to close with, as `La nota es correcta` would be.
pub fn is_a_complaint(words: &Words, results: &Results, own: &Habits) -> bool {
    let ([meant], closing) = (&results.sentences[..], &results.habits.closing) else {
        return false;
    };
    let is_taken = |meant: &Words, by: &Words, from: &Words| {
        by.nearness(meant) >= 0.5 && by.nearness(meant) > from.nearness(meant)
    };
    let are_exchanged =
        is_taken(closing, words, &own.closing) || is_taken(&meant.words, &own.closing, words);
    let mut prompts = results
        .habits
        .shapes
        .values()
        .filter(|shape| results.habits.asks(shape));
    meant.follows_the_script
        && !prompts.any(|prompt| words.are_within(&prompt.words))
        && !meant.is_constant
        && !are_exchanged
        && !words.may_deny(&meant.words, |_| false)
}

/// Whether the `booleans` are `True` and `False`, and the `sentences`, in the same order, a statement and that statement with
/// more words, as `Es primo` and `No es primo` are. One of the `labels` that come with the booleans must have the
/// statement's longest word, since `Es compuesto: True` says the opposite.
fn agree_as_booleans<'a>(
    booleans: [&Words; 2],
    sentences: [&Words; 2],
    labels: impl Iterator<Item = &'a Words> + Clone,
) -> bool {
    [(0, 1), (1, 0)].into_iter().any(|(yes, no)| {
        let statement = sentences[yes];
        booleans[yes].has("true")
            && booleans[no].has("false")
            && statement.are_fewer_than(sentences[no])
            && (labels.clone()).any(|label| statement.longest_shared(label) == statement.longest())
    })
}

/// Whether the reference's sentences `meant` are a statement and that statement with one short word more, and the program's `said`, in
/// the same order, are that statement and something else: `Es par` and `Es impar`, for `Es par` and `No es par`.
fn agree_on_the_statement(said: [&Words; 2], meant: [&Words; 2]) -> bool {
    [(0, 1), (1, 0)].into_iter().any(|(yes, no)| {
        let telling = said[yes].without([said[no]]);
        meant[yes].are_fewer_than(meant[no])
            && meant[no].len() == meant[yes].len() + 1
            && meant[yes].longest_apart(meant[no]) <= SHORTEST
            && !said[no].are_within(meant[yes])
            && telling.longest() >= SHORTEST
            && telling.are_within(meant[yes])
    })
}

/// Whether the words bear out that the sentence `one` of `said` stands for the sentence `number` of `meant`.
pub fn check_words(
    (one, number): (usize, usize),
    pairs: &[(usize, usize)],
    results: &Results,
    said: &[Sentence],
) -> Likeness {
    let meant = &results.sentences[..];
    let (words, own) = (&said[one].words, &meant[number]);
    if words.are(&own.words) && meant.iter().filter(|other| other.words.are(words)).count() == 1 {
        return Likeness::Same;
    }
    let others = || (pairs.iter()).filter(|pair| pair.0 != one && pair.1 != number);
    let is_borne_out = others().any(|&(other, rival)| {
        agree_on_the_statement(
            [words, &said[other].words],
            [&own.words, &meant[rival].words],
        )
    });
    let may_deny = |other: &Words| {
        !is_borne_out
            && words.may_deny(other, |word| {
                let mut all = results.habits.shapes.values();
                all.any(|shape| shape.words.has(word))
            })
    };
    // Two sentences are weighed together, since only one of `es primo` and `no es primo` has a word of its own.
    let against = |&(other, rival): &(usize, usize)| {
        let (other, rival) = (&said[other].words, &meant[rival].words);
        let (of_program, of_reference) = ([words, other], [&own.words, rival]);
        let program_labels = said.iter().map(|one| &one.words);
        let reference_labels = results.habits.shapes.values().map(|one| &one.words);
        if agree_as_booleans(of_program, of_reference, program_labels)
            || agree_as_booleans(of_reference, of_program, reference_labels)
            || agree_on_the_statement(of_program, of_reference)
        {
            return Likeness::Same;
        }
        let leanings = [
            words.leaning(&own.words, rival, 1),
            other.leaning(rival, &own.words, 1),
        ];
        let nearer = words.nearness(&own.words) + other.nearness(rival)
            - words.nearness(rival)
            - other.nearness(&own.words);
        match (leanings[0] + leanings[1], nearer) {
            _ if leanings == [0, 0] => Likeness::Doubtful,
            (sum, nearer) if sum >= 0 && nearer >= 0.0 && (sum > 0 || nearer > 0.0) => {
                Likeness::Same
            }
            (sum, nearer) if sum < 0 && nearer <= 0.0 && !may_deny(rival) => Likeness::Different,
            _ => Likeness::Doubtful,
        }
    };
    let rivals: Vec<_> = others().map(against).collect();
    // What tells it from the reference's other sentences may be one short word, as in `La cara opuesta es dos`.
    // One as short as an article is enough only if the program adds no word of its own.
    let has_the_telling_words = || {
        let others = (meant.iter().enumerate()).filter(|&(other, _)| other != number);
        let telling = own.words.without(others.map(|(_, other)| &other.words));
        !telling.is_empty()
            && telling.are_within(words)
            && (telling.longest() >= SHORTEST || words.are_within(&own.words))
    };
    let is_related = words.longest_shared(&own.words) >= TELLING
        || words.nearness(&own.words) >= 0.5
        || (meant.len() > 1 && has_the_telling_words());
    // A sentence that the reference never says in that way may be the very one that it says here.
    let unpaired = said.iter().enumerate().filter(|(other, sentence)| {
        !sentence.may_ask
            && pairs.iter().all(|pair| pair.0 != *other)
            && !own.words.are_within(words)
    });
    let is_outdone = unpaired
        .clone()
        .any(|(_, sentence)| sentence.words.are(&own.words));
    let may_be_outdone = unpaired
        .clone()
        .any(|(_, sentence)| !sentence.is_constant && own.words.are_within(&sentence.words));
    // The sentence that agrees best may rest on its timing. Any other for the same result is a doubt.
    let is_second = pairs.iter().find(|pair| pair.1 == number) != Some(&(one, number));
    let is_also_said =
        |rival: &Sentence| rival.words.are_within(words) && !rival.words.are_within(&own.words);
    let mut unsaid = meant
        .iter()
        .enumerate()
        .filter(|&(rival, _)| pairs.iter().all(|pair| pair.1 != rival));
    if rivals.contains(&Likeness::Different)
        || is_outdone
        || unsaid.any(|(_, rival)| !words.is_empty() && words.are(&rival.words))
    {
        Likeness::Different
    } else if own.may_ask {
        Likeness::Same
    } else if own.is_constant
        || may_deny(&own.words)
        || (own.words.are_within(words) && meant.iter().any(is_also_said))
        || is_second
        || may_be_outdone
        || rivals.contains(&Likeness::Doubtful)
        || (rivals.len() != 1 && !is_related)
    {
        Likeness::Doubtful
    } else {
        Likeness::Same
    }
}
