from udq.cli.main import main

main()
