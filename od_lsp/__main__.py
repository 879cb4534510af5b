import sys

from od_lsp.cli.main import main

sys.exit(main())
