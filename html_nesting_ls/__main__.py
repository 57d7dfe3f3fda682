from html_nesting_ls.cli.main import run

if __name__ == "__main__":
    run()
