import signal


def main() -> None:
    """A signal waits until the command can answer it, and changes nothing once it has answered."""
    stopping = (signal.SIGINT, signal.SIGTERM)
    if hasattr(signal, "pthread_sigmask"):
        signal.pthread_sigmask(signal.SIG_BLOCK, stopping)
    try:
        from truegate import cli

        cli.main()
    finally:
        for number in stopping:
            signal.signal(number, signal.SIG_IGN)


if __name__ == "__main__":
    main()
