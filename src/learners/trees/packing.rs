//! The bins laid out row by row, with few-valued columns sharing a byte.

use wide::u8x16;

/// Columns that share one code: a code stands for one combination of their bins that occurs.
pub struct Bundle {
    /// Its columns.
    pub members: Vec<Member>,
    /// The number of codes.
    pub codes: usize,
}

/// One column of a bundle. For a lone column the lists are empty: its code is its bin.
pub struct Member {
    pub column: usize,
    /// By code.
    bins: Vec<u8>,
    /// The codes, in order of their bins.
    pub codes: Vec<u8>,
    /// For each bin, how many codes are in it or before it.
    pub ends: Vec<u16>,
}

impl Member {
    fn new(column: usize, bins: Vec<u8>) -> Self {
        Self { column, bins, codes: Vec::new(), ends: Vec::new() }
    }
}

/// One byte for each row and bundle.
pub struct Packed {
    /// The bundles, in the order of a row's bytes.
    pub bundles: Vec<Bundle>,
    /// The rows, `vectors` to each.
    pub bytes: Vec<u8x16>,
    /// The length of a row.
    pub vectors: usize,
}

impl Packed {
    /// Packs `rows` rows of `columns`, which have `widths` bins.
    pub fn new(columns: &[&[u8]], widths: &[usize], rows: usize) -> Self {
        let mut order: Vec<_> = (0..columns.len()).collect();
        order.sort_by_key(|&column| widths[column]);
        let mut bundles: Vec<(Bundle, std::borrow::Cow<[u8]>)> = Vec::new();
        for column in order {
            let (bins, width) = (&columns[column][..rows], widths[column]);
            let last = bundles.last_mut().filter(|_| width <= 64);
            if !last.is_some_and(|(bundle, codes)| bundle.absorb(codes, column, bins, width)) {
                bundles.push((
                    Bundle { members: vec![Member::new(column, Vec::new())], codes: width },
                    bins.into(),
                ));
            }
        }
        for Member { column, bins, codes, ends } in bundles
            .iter_mut()
            .flat_map(|(bundle, _)| &mut bundle.members)
            .filter(|member| !member.bins.is_empty())
        {
            *codes = (0..bins.len()).map(|code| code as u8).collect();
            codes.sort_by_key(|&code| bins[usize::from(code)]);
            *ends = (0..widths[*column].next_multiple_of(4))
                .map(|bin| codes.partition_point(|&code| usize::from(bins[usize::from(code)]) <= bin) as u16)
                .collect();
            // No end reaches into the padding.
            codes.resize(codes.len().next_multiple_of(4), 255);
        }
        let vectors = bundles.len().div_ceil(16).max(1);
        let mut bytes = vec![u8x16::ZERO; rows * vectors];
        const ROWS_IN_CACHE: usize = 256;
        for (block, cells) in
            bytemuck::cast_slice_mut::<_, u8>(&mut bytes).chunks_mut(ROWS_IN_CACHE * vectors * 16).enumerate()
        {
            for (at, (_, codes)) in bundles.iter().enumerate() {
                cells
                    .chunks_exact_mut(vectors * 16)
                    .zip(&codes[block * ROWS_IN_CACHE..])
                    .for_each(|(row, &code)| row[at] = code);
            }
        }
        Self { bundles: bundles.into_iter().map(|(bundle, _)| bundle).collect(), bytes, vectors }
    }
}

impl Bundle {
    /// Takes in another column if the combinations still fit a byte and are worth it: that saves an addition
    /// for each row, but every node must then sum each member out of each code.
    fn absorb(
        &mut self,
        codes: &mut std::borrow::Cow<[u8]>,
        column: usize,
        bins: &[u8],
        width: usize,
    ) -> bool {
        let members = self.members.len();
        let most = ((bins.len() / 12 + self.codes * members) / (members + 1)).min(256);
        let mut code_of_pair = vec![u16::MAX; self.codes * width];
        let mut pairs = Vec::new();
        let mut joined = vec![0; bins.len()];
        for ((joint, &code), &bin) in joined.iter_mut().zip(codes.iter()).zip(bins) {
            let slot = &mut code_of_pair[usize::from(code) * width + usize::from(bin)];
            if *slot == u16::MAX {
                if pairs.len() == most {
                    return false;
                }
                *slot = pairs.len() as u16;
                pairs.push((code, bin));
            }
            *joint = *slot as u8;
        }
        for Member { bins: bin_of_code, .. } in &mut self.members {
            *bin_of_code = pairs
                .iter()
                .map(|&(code, _)| bin_of_code.get(usize::from(code)).copied().unwrap_or(code))
                .collect();
        }
        self.members.push(Member::new(column, pairs.iter().map(|&(_, bin)| bin).collect()));
        (self.codes, *codes) = (pairs.len(), joined.into());
        true
    }
}
