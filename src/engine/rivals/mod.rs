//! Lingo, suffix tree clustering and bisecting k-means.
