"""One pytest-benchmark suite for each part. They measure and check; `targets` judges."""
