//! The assignment problem, solved by the Hungarian method with shortest augmenting paths.

/// For each row a column of its own, so that the gains, none negative, have the greatest sum. A
/// row gets none when there are too few columns.
pub fn best_assignment(gains: &[Vec<f64>]) -> Vec<Option<usize>> {
    let real_columns = gains.first().map_or(0, Vec::len);
    let columns = real_columns.max(gains.len());
    let cost = |row: usize, column: usize| -gains[row].get(column).copied().unwrap_or(0.0);
    // One extra column holds the row being placed, at the start of its path.
    let start = columns;
    let mut owner: Vec<Option<usize>> = vec![None; columns + 1];
    let mut row_price = vec![0.0; gains.len()];
    let mut column_price = vec![0.0; columns + 1];

    for new_row in 0..gains.len() {
        owner[start] = Some(new_row);
        let mut slack = vec![f64::INFINITY; columns + 1];
        let mut came_from = vec![start; columns + 1];
        let mut is_reached = vec![false; columns + 1];
        let mut column = start;
        while let Some(row) = owner[column] {
            is_reached[column] = true;
            let mut nearest = start;
            for next in (0..columns).filter(|&next| !is_reached[next]) {
                let reduced = cost(row, next) - row_price[row] - column_price[next];
                if reduced < slack[next] {
                    (slack[next], came_from[next]) = (reduced, column);
                }
                if slack[next] < slack[nearest] {
                    nearest = next;
                }
            }
            let step = slack[nearest];
            for other in 0..=columns {
                match owner[other].filter(|_| is_reached[other]) {
                    Some(row) => {
                        row_price[row] += step;
                        column_price[other] -= step;
                    }
                    None => slack[other] -= step,
                }
            }
            column = nearest;
        }
        while column != start {
            owner[column] = owner[came_from[column]];
            column = came_from[column];
        }
    }
    (0..gains.len())
        .map(|row| owner[..real_columns].iter().position(|&owner| owner == Some(row)))
        .collect()
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::engine::random::seeded;

    #[test]
    fn the_greedy_choice_is_given_up_when_it_costs_more() {
        assert_eq!(best_assignment(&[vec![5.0, 4.0], vec![4.0, 0.0]]), [Some(1), Some(0)]);
    }

    fn best_by_trying_all(gains: &[Vec<f64>], taken: u32) -> f64 {
        let Some((row, rest)) = gains.split_first() else { return 0.0 };
        (0..row.len())
            .filter(|column| taken & (1 << column) == 0)
            .map(|column| row[column] + best_by_trying_all(rest, taken | (1 << column)))
            .fold(best_by_trying_all(rest, taken), f64::max)
    }

    #[test]
    fn no_assignment_gains_more() {
        let mut random = seeded(1);
        for _ in 0..300 {
            let (rows, columns) = (random.random_range(1..6), random.random_range(1..6));
            let gains: Vec<Vec<f64>> = (0..rows)
                .map(|_| (0..columns).map(|_| f64::from(random.random_range(0..5))).collect())
                .collect();
            let chosen = best_assignment(&gains);
            let total: f64 = gains.iter().zip(chosen).filter_map(|(row, at)| Some(row[at?])).sum();
            assert_eq!(total, best_by_trying_all(&gains, 0), "{gains:?}");
        }
    }
}
