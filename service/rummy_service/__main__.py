from rummy_service.terminal.cli import main

main(prog_name="rummy")
