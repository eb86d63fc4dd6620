from truegate.cli import main

main()
