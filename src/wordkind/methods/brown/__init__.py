"""Classes that maximise the mutual information of adjacent classes (Brown et al. 1992)."""
