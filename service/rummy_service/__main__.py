from rummy_service.cli.main import main

main(prog_name="rummy")
