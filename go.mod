module github.com/espalier-bt/espalier

go 1.26

ignore node_modules
