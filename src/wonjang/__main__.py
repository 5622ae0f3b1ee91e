from wonjang.cli.main import main

main()
