"""The tools that an agent may call, and the state behind them."""
