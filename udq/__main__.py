from udq.cli.commands import main

main()
