//! Groups the nodes at which each item can be taken into a few stops.
//!
//! A wide body can take an item from thousands of nodes. The bound lets it arrive at any node of a stop and leave from
//! any other for nothing, so more stops make it tighter, and dearer.

/// Some of the nodes of one item.
pub(crate) struct NodeStop<'a> {
    pub item: usize,
    pub nodes: &'a [u32],
}

/// Splits each item's nodes evenly, into at most `most` stops in all. Each item gets one, however few that is.
pub(crate) fn group(nodes_of_items: &[Vec<u32>], most: usize) -> Vec<NodeStop<'_>> {
    let total_with = |each: usize| nodes_of_items.iter().map(|nodes| nodes.len().min(each)).sum::<usize>();
    let most_nodes = nodes_of_items.iter().map(Vec::len).max().unwrap_or(0);
    let mut stops_each = 1;
    while stops_each < most_nodes && total_with(stops_each + 1) <= most {
        stops_each += 1;
    }

    let mut stops = Vec::new();
    for (item, nodes) in nodes_of_items.iter().enumerate() {
        let parts = nodes.len().clamp(1, stops_each);
        let boundary = |part: usize| (part as u64 * nodes.len() as u64 / parts as u64) as usize;
        stops.extend((0..parts).map(|part| NodeStop { item, nodes: &nodes[boundary(part)..boundary(part + 1)] }));
    }
    stops
}
