from wonjang.cli.main import main

# The server's worker processes load this module too.
if __name__ == "__main__":
    main()
