from rummy_service.cli import main

main(prog_name="rummy")
