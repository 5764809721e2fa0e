"""Training KEEP, over the paper's LSTM or a frozen backbone."""
