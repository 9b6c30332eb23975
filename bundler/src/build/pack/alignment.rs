//! Aligns each character of a name with letters of its English spelling, by expectation maximisation.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

const ITERATIONS: usize = 6;

/// A character that writes the letters `from..to`.
struct Edge {
    from: u8,
    to: u8,
    parameter: u32,
}

/// For each pair, where in the English spelling each character's letters end; `None` if they cannot all.
/// `prior` weighs a character against some letters before anything is learned, and rules them out with 0.
pub fn align(pairs: &[(String, String)], prior: impl Fn(char, &str) -> f64) -> Vec<Option<Vec<usize>>> {
    const MOST_LETTERS: usize = 6;
    let mut parameters: IndexSet<(char, &str), FxBuildHasher> = IndexSet::default();
    let mut lattices: Vec<Vec<Vec<Edge>>> = Vec::new();
    for (name, english) in pairs {
        let last = name.chars().count() - 1;
        let edges = name.chars().enumerate().map(|(place, character)| {
            let starts = 0..=(place * MOST_LETTERS).min(english.len());
            let spans = starts
                .flat_map(|from| (from..=english.len().min(from + MOST_LETTERS)).map(move |to| (from, to)));
            let spans = spans.filter(|&(from, to)| {
                english.len() - to <= (last - place) * MOST_LETTERS
                    && prior(character, &english[from..to]) > 0.0
            });
            let edge = |(from, to)| {
                let parameter = parameters.insert_full((character, &english[from..to])).0 as u32;
                Edge { from: from as u8, to: to as u8, parameter }
            };
            spans.map(edge).collect()
        });
        lattices.push(edges.collect());
    }

    let mut characters: IndexSet<char, FxBuildHasher> = IndexSet::default();
    let owners: Vec<usize> = parameters.iter().map(|pair| characters.insert_full(pair.0).0).collect();
    let mut weights: Vec<f64> =
        parameters.iter().map(|&(character, letters)| prior(character, letters)).collect();
    for _ in 0..ITERATIONS {
        let mut counts = vec![0.0; weights.len()];
        for (lattice, (_, english)) in lattices.iter().zip(pairs) {
            expect(lattice, english.len(), &weights, &mut counts);
        }
        let mut totals = vec![f64::MIN_POSITIVE; characters.len()];
        owners.iter().zip(&counts).for_each(|(&owner, count)| totals[owner] += count);
        weights = owners.iter().zip(&counts).map(|(&owner, count)| count / totals[owner]).collect();
    }
    lattices
        .iter()
        .zip(pairs)
        .map(|(lattice, (_, english))| best_path(lattice, english.len(), &weights))
        .collect()
}

/// For each number of characters and of letters, the `combine`d weight of the paths that reach them.
fn forward(
    lattice: &[Vec<Edge>],
    letters: usize,
    weights: &[f64],
    combine: fn(f64, f64) -> f64,
) -> Vec<Vec<f64>> {
    let mut reached = vec![vec![0.0; letters + 1]; lattice.len() + 1];
    reached[0][0] = 1.0;
    for (place, edges) in lattice.iter().enumerate() {
        for edge in edges {
            let weight = reached[place][usize::from(edge.from)] * weights[edge.parameter as usize];
            let next = &mut reached[place + 1][usize::from(edge.to)];
            *next = combine(*next, weight);
        }
    }
    reached
}

/// Adds each edge's posterior probability to `counts`.
fn expect(lattice: &[Vec<Edge>], letters: usize, weights: &[f64], counts: &mut [f64]) {
    let reached = forward(lattice, letters, weights, |a, b| a + b);
    let total = reached[lattice.len()][letters];
    let mut after = vec![0.0; letters + 1];
    after[letters] = if total > 1e-200 { total.recip() } else { 0.0 };
    for (edges, reached) in lattice.iter().zip(&reached).rev() {
        let mut before = vec![0.0; letters + 1];
        for edge in edges {
            let onward = weights[edge.parameter as usize] * after[usize::from(edge.to)];
            before[usize::from(edge.from)] += onward;
            counts[edge.parameter as usize] += reached[usize::from(edge.from)] * onward;
        }
        after = before;
    }
}

fn best_path(lattice: &[Vec<Edge>], letters: usize, weights: &[f64]) -> Option<Vec<usize>> {
    let reached = forward(lattice, letters, weights, f64::max);
    let (mut ends, mut at) = (vec![0; lattice.len()], letters);
    for (place, edges) in lattice.iter().enumerate().rev() {
        let weight = |edge: &Edge| reached[place][usize::from(edge.from)] * weights[edge.parameter as usize];
        let arriving = edges.iter().filter(|edge| usize::from(edge.to) == at && weight(edge) > 0.0);
        ends[place] = at;
        at = arriving.max_by(|a, b| weight(a).total_cmp(&weight(b)))?.from.into();
    }
    Some(ends)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_syllable_that_each_character_writes() {
        let pairs = [
            ("马里", "mari"),
            ("里马", "rima"),
            ("马斯", "mas"),
            ("斯里", "sri"),
            ("里斯马", "risma"),
            ("马", "abcdefgh"),
        ];
        let pairs = pairs.map(|(name, english)| (name.to_owned(), english.to_owned()));
        let aligned = align(&pairs, |_, letters| f64::from(!letters.is_empty()));
        assert_eq!(aligned[4], Some(vec![2, 3, 5]));
        assert_eq!(aligned[5], None);
    }
}
