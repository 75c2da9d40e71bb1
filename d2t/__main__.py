from d2t.cli import main

if __name__ == "__main__":
    main()
