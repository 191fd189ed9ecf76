//! Rows in order of score, with ties merged so that no figure depends on the order of the rows.

use super::wilson;
use crate::base::math::order_of;

/// The rows that share one score. Counts are weighted.
#[derive(Clone, Copy, Debug)]
pub struct Block {
    /// The score.
    pub score: f64,
    /// Its hits.
    pub hits: f64,
    /// Its non-hits.
    pub others: f64,
}

/// Blocks of tied scores, the highest first.
pub struct Ranking {
    /// Each block's score, and the unweighted non-hits and hits down to and including it.
    steps: Vec<(f64, [u32; 2])>,
    /// What a non-hit and a hit count for. They average to one over the rows.
    pub(super) weights: [f64; 2],
}

/// The area under the ROC curve; 0.5 if `labels` are all alike.
pub fn auc(labels: &[bool], scores: &[f64]) -> f64 {
    Ranking::new(labels, scores, [1.0; 2]).auc()
}

impl Ranking {
    /// Ranks the rows.
    pub fn new(labels: &[bool], scores: &[f64], weights: [f64; 2]) -> Self {
        // Each class is sorted apart, as plain integers whose order is the scores' order.
        let mut sorted = [Vec::new(), Vec::new()];
        labels
            .iter()
            .zip(scores)
            .for_each(|(&hit, &score)| sorted[usize::from(hit)].push(!order_of(score + 0.0)));
        sorted.iter_mut().for_each(|class| class.sort_unstable());
        let (mut steps, mut seen) = (Vec::new(), [0, 0]);
        while let Some(key) =
            [0, 1].into_iter().filter_map(|class| sorted[class].get(seen[class] as usize).copied()).min()
        {
            for class in [0, 1] {
                seen[class] +=
                    sorted[class][seen[class] as usize..].iter().take_while(|&&other| other == key).count()
                        as u32;
            }
            // `order_of` is its own inverse.
            steps.push((f64::from_bits(order_of(f64::from_bits(!key as u64)) as u64), seen));
        }
        Self { steps, weights }
    }

    /// Ranks buckets given as a score with its non-hits and hits.
    pub fn of_buckets(mut buckets: Vec<(f64, [u32; 2])>) -> Self {
        buckets.retain(|bucket| bucket.1 != [0, 0]);
        buckets.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut seen = [0, 0];
        let mut step = |tied: &[(f64, [u32; 2])]| {
            tied.iter().for_each(|(_, counts)| seen = [seen[0] + counts[0], seen[1] + counts[1]]);
            (tied[0].0, seen)
        };
        Self { steps: buckets.chunk_by(|a, b| a.0 == b.0).map(&mut step).collect(), weights: [1.0; 2] }
    }

    /// The same order, with these weights for a non-hit and a hit.
    pub fn reweighted(self, weights: [f64; 2]) -> Self {
        Self { weights, ..self }
    }

    fn weighted(&self, counts: [u32; 2]) -> [f64; 2] {
        [0, 1].map(|class| f64::from(counts[class]) * self.weights[class])
    }

    fn before(&self, block: usize) -> [u32; 2] {
        block.checked_sub(1).map_or([0, 0], |above| self.steps[above].1)
    }

    fn counts(&self) -> [u32; 2] {
        self.before(self.steps.len())
    }

    /// The blocks, the highest score first.
    pub fn blocks(&self) -> impl DoubleEndedIterator<Item = Block> {
        self.steps.iter().enumerate().map(|(at, &(score, through))| {
            let before = self.before(at);
            let [others, hits] = self.weighted([through[0] - before[0], through[1] - before[1]]);
            Block { score, hits, others }
        })
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.counts().iter().sum::<u32>() as usize
    }

    /// All the hits.
    pub fn hits(&self) -> f64 {
        self.weighted(self.counts())[1]
    }

    /// The hits among the top `customers`. A block that straddles the cut counts pro rata.
    pub fn hits_in_top(&self, customers: f64) -> f64 {
        let block = self.steps.partition_point(|step| self.weighted(step.1).iter().sum::<f64>() <= customers);
        let [others, hits] = self.weighted(self.before(block));
        let Some([more_others, more_hits]) = self.steps.get(block).map(|step| self.weighted(step.1)) else {
            return hits;
        };
        hits + (more_hits - hits) * (customers - others - hits) / (more_others + more_hits - others - hits)
    }

    /// For each block, the shares of non-hits and of hits above it and through it.
    fn rates(&self) -> impl Iterator<Item = [[f64; 2]; 2]> {
        let all = self.counts().map(|count| f64::from(count.max(1)));
        (0..self.steps.len()).map(move |at| {
            [self.before(at), self.steps[at].1]
                .map(|seen| [0, 1].map(|class| f64::from(seen[class]) / all[class]))
        })
    }

    /// The area under the ROC curve.
    pub fn auc(&self) -> f64 {
        if self.counts().contains(&0) {
            return 0.5;
        }
        self.rates()
            .map(|[above, through]| (through[0] - above[0]) * (above[1] + through[1]) / 2.0)
            .sum::<f64>()
            .min(1.0)
    }

    /// The 95% interval of the AUC: DeLong's variance, taken on the log-odds scale so that it stays inside 0 to 1.
    pub fn auc_interval(&self) -> [f64; 2] {
        let (auc, counts) = (self.auc(), self.counts().map(f64::from));
        let mut variance = 0.0;
        for [above, through] in self.rates() {
            let placements = [(above[1] + through[1]) / 2.0, 1.0 - (above[0] + through[0]) / 2.0];
            variance += (0..2)
                .map(|class| {
                    (through[class] - above[class]) * (placements[class] - auc).powi(2)
                        / (counts[class] - 1.0).max(1.0)
                })
                .sum::<f64>();
        }
        // With few cases or a perfect split the variance is itself unreliable; the rarer class then bounds what is known.
        let rarer = counts[0].min(counts[1]);
        if rarer < 10.0 || auc * (1.0 - auc) < 1e-9 {
            return wilson(auc * rarer, rarer);
        }
        let reach = 1.96 * variance.sqrt() / (auc * (1.0 - auc));
        [-reach, reach].map(|step| crate::base::math::sigmoid(crate::base::math::logit(auc) + step))
    }

    /// The mean of the precision at each hit.
    pub fn average_precision(&self) -> f64 {
        let precision =
            |step: &(f64, [u32; 2])| self.weighted(step.1)[1] / self.weighted(step.1).iter().sum::<f64>();
        self.blocks().zip(&self.steps).map(|(block, step)| block.hits * precision(step)).sum::<f64>()
            / self.hits()
    }

    /// The Kolmogorov-Smirnov distance between the scores of hits and of non-hits.
    pub fn ks(&self) -> f64 {
        self.rates().map(|[_, through]| (through[1] - through[0]).abs()).fold(0.0, f64::max)
    }
}
