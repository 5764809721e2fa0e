from prefer_web.cli import main

main()
