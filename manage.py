#!/usr/bin/env python
from prefer_web.cli import main

if __name__ == "__main__":
    main()
