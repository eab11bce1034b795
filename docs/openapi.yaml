openapi: 3.1.0
info:
  title: Tidewheel
  version: '1'
  description: Draw, publish and operate data workflows.
paths:
  /api/v1/resource-groups/:
    get:
      operationId: resource_groups_list
      description: Pools of slots, shared by the whole site.
      tags:
      - resource-groups
      security:
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/ResourceGroup'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    post:
      operationId: resource_groups_create
      description: Pools of slots, shared by the whole site.
      tags:
      - resource-groups
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ResourceGroupRequest'
        required: true
      security:
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ResourceGroup'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/resource-groups/{id}/:
    patch:
      operationId: resource_groups_partial_update
      description: Pools of slots, shared by the whole site.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - resource-groups
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedResourceGroupRequest'
      security:
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ResourceGroup'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/session/:
    get:
      operationId: session_retrieve
      description: Who is signed in. Also sets the CSRF cookie, which every write
        must echo.
      tags:
      - session
      security:
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    post:
      operationId: session_create
      description: Sign in.
      tags:
      - session
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SignInRequest'
        required: true
      security:
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    delete:
      operationId: session_destroy
      description: Sign out.
      tags:
      - session
      security:
      - cookieAuth: []
      - {}
      responses:
        '204':
          description: No response body
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/time-zones/:
    get:
      operationId: time_zones_retrieve
      description: The names that a time zone may have.
      tags:
      - time-zones
      security:
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  type: string
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/users/:
    get:
      operationId: users_list
      description: The site's users.
      tags:
      - users
      security:
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/User'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    post:
      operationId: users_create
      description: The site's users.
      tags:
      - users
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/UserRequest'
        required: true
      security:
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/User'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/:
    get:
      operationId: workspaces_list
      description: The workspaces that the user is a member of.
      tags:
      - workspaces
      security:
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/Workspace'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    post:
      operationId: workspaces_create
      description: The workspaces that the user is a member of.
      tags:
      - workspaces
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/WorkspaceRequest'
        required: true
      security:
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Workspace'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{id}/:
    get:
      operationId: workspaces_retrieve
      description: The workspaces that the user is a member of.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - workspaces
      security:
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Workspace'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    patch:
      operationId: workspaces_partial_update
      description: The workspaces that the user is a member of.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - workspaces
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedWorkspaceRequest'
      security:
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Workspace'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/attempts/{id}/log/:
    get:
      operationId: attempts_log_retrieve
      description: An attempt's log from `offset` on.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: offset
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 0
          format: int64
          default: 0
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - attempts
      security:
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Log'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/backfills/:
    get:
      operationId: backfills_list
      description: Backfills with their progress, newest first.
      parameters:
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - backfills
      security:
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedBackfillList'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    post:
      operationId: backfills_create
      description: Start a backfill of whole workflows.
      parameters:
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - backfills
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewBackfillRequest'
        required: true
      security:
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Backfill'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/backfills/{id}/:
    get:
      operationId: backfills_retrieve
      description: One backfill, with the progress of each date.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - backfills
      security:
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BackfillDetail'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/backfills/preview/:
    post:
      operationId: backfills_preview_create
      description: What a backfill would make.
      parameters:
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - backfills
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewBackfillRequest'
        required: true
      security:
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BackfillPreview'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/connections/:
    get:
      operationId: connections_list
      description: The databases that SQL nodes run on. A URL is stored encrypted,
        and never returned.
      parameters:
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - connections
      security:
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/Connection'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    post:
      operationId: connections_create
      description: The databases that SQL nodes run on. A URL is stored encrypted,
        and never returned.
      parameters:
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - connections
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ConnectionRequest'
        required: true
      security:
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Connection'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/connections/{id}/:
    patch:
      operationId: connections_partial_update
      description: The databases that SQL nodes run on. A URL is stored encrypted,
        and never returned.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - connections
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedConnectionRequest'
      security:
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Connection'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    delete:
      operationId: connections_destroy
      description: The databases that SQL nodes run on. A URL is stored encrypted,
        and never returned.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - connections
      security:
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/instance-graph/:
    get:
      operationId: instance_graph_retrieve
      description: A published workflow's nodes and edges, with their instances of
        one data date.
      parameters:
      - in: query
        name: backfill
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
        description: Without it, the scheduled instances.
      - in: query
        name: data_date
        schema:
          type: string
          format: date
        required: true
      - in: query
        name: workflow
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
        required: true
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - instance-graph
      security:
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InstanceGraph'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/instances/:
    get:
      operationId: instances_list
      description: 'Instances: each is one node at one scheduled time.'
      parameters:
      - in: query
        name: backfill
        schema:
          type: integer
      - in: query
        name: data_date
        schema:
          type: string
          format: date
      - in: query
        name: due
        schema:
          type: boolean
        description: Whether its time has come. A backfill's always has.
      - in: query
        name: kind
        schema:
          type: string
          enum:
          - backfill
          - manual
          - scheduled
          - test
        description: |-
          * `scheduled` - scheduled
          * `backfill` - backfill
          * `manual` - manual
          * `test` - test
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: node
        schema:
          type: integer
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      - in: query
        name: ordering
        schema:
          type: string
          enum:
          - -scheduled_at
          - scheduled_at
        description: |-
          * `scheduled_at` - scheduled_at
          * `-scheduled_at` - -scheduled_at
      - in: query
        name: state
        schema:
          type: array
          items:
            type: string
            enum:
            - dry_run
            - failed
            - frozen
            - queued
            - running
            - succeeded
            - waiting
        description: |-
          * `waiting` - waiting
          * `queued` - queued
          * `running` - running
          * `succeeded` - succeeded
          * `failed` - failed
          * `dry_run` - dry_run
          * `frozen` - frozen
        explode: true
        style: form
      - in: query
        name: workflow
        schema:
          type: integer
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - instances
      security:
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedInstanceList'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/instances/{id}/:
    get:
      operationId: instances_retrieve
      description: One instance, with why it is in its state.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - instances
      security:
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InstanceDetail'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/instances/{id}/release/:
    post:
      operationId: instances_release_create
      description: Stop waiting for one upstream.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - instances
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReleaseRequest'
        required: true
      security:
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Instance'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/instances/{id}/rerun/:
    post:
      operationId: instances_rerun_create
      description: Run an instance that has ended again, under the version that is
        published now.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - instances
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RerunRequest'
      security:
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Instance'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/instances/{id}/stop/:
    post:
      operationId: instances_stop_create
      description: Make it fail as `stopped`. A running instance does so once its
        processes have ended.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - instances
      security:
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Instance'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/lineage/:
    get:
      operationId: lineage_list
      description: The nodes that read or write tables. Names are in lower case, with
        no default schema.
      parameters:
      - in: query
        name: published
        schema:
          type: boolean
          default: false
        description: In place of the drafts.
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - lineage
      security:
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/NodeLineage'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/members/:
    get:
      operationId: members_list
      description: The workspace's members and their roles.
      parameters:
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - members
      security:
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/Member'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    post:
      operationId: members_create
      description: The workspace's members and their roles.
      parameters:
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - members
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MemberRequest'
        required: true
      security:
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Member'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/members/{id}/:
    patch:
      operationId: members_partial_update
      description: The workspace's members and their roles.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - members
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedMemberRequest'
      security:
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Member'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    delete:
      operationId: members_destroy
      description: The workspace's members and their roles.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - members
      security:
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/nodes/:
    get:
      operationId: nodes_list
      description: The workspace's published nodes.
      parameters:
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      - in: query
        name: search
        schema:
          type: string
        description: Part of `node` or `workflow/node`.
      - in: query
        name: workflow
        schema:
          type: integer
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - nodes
      security:
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedNodeList'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/search/:
    get:
      operationId: search_list
      description: 'Workflows, nodes, tables and code in the drafts: the best 20 of
        each.'
      parameters:
      - in: query
        name: q
        schema:
          type: string
          default: ''
          maxLength: 200
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - search
      security:
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/SearchHit'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/test-runs/:
    get:
      operationId: test_runs_list
      description: A workflow's latest test runs, newest first.
      parameters:
      - in: query
        name: workflow
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
        required: true
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - test-runs
      security:
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/TestRun'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    post:
      operationId: test_runs_create
      description: Run the saved draft, or a part of it, for one data date.
      parameters:
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - test-runs
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewTestRunRequest'
        required: true
      security:
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TestRunDetail'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/test-runs/{id}/:
    get:
      operationId: test_runs_retrieve
      description: One test run, with its instances.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - test-runs
      security:
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TestRunDetail'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/test-runs/{id}/stop/:
    post:
      operationId: test_runs_stop_create
      description: Stop all of its instances that have not ended.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - test-runs
      security:
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TestRunDetail'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/test-runs/preview/:
    post:
      operationId: test_runs_preview_create
      description: What a test run would do, and what it must be told.
      parameters:
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - test-runs
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewTestRunRequest'
        required: true
      security:
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TestPlan'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/try/conditions/:
    post:
      operationId: try_conditions_create
      description: Which branches hold with these values.
      parameters:
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - try
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ConditionTrialRequest'
        required: true
      security:
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TriedConditions'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/try/cron/:
    post:
      operationId: try_cron_create
      description: The schedule that a cron expression means, or why there is none.
      parameters:
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - try
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CronRequest'
        required: true
      security:
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReadCron'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/try/parameters/:
    post:
      operationId: try_parameters_create
      description: Each parameter's value for a data date.
      parameters:
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - try
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ParameterTrialRequest'
        required: true
      security:
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TriedParameters'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/workflows/:
    get:
      operationId: workflows_list
      description: Workflows, each with its draft.
      parameters:
      - in: query
        name: deleted
        schema:
          type: boolean
        description: List the deleted ones instead.
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - workflows
      security:
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/Workflow'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    post:
      operationId: workflows_create
      description: Start an empty workflow.
      parameters:
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - workflows
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewWorkflowRequest'
        required: true
      security:
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WorkflowDetail'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/workflows/{id}/:
    get:
      operationId: workflows_retrieve
      description: Workflows, each with its draft.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - workflows
      security:
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WorkflowDetail'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    patch:
      operationId: workflows_partial_update
      description: Rename it, which takes effect at once and which other drafts follow;
        or move it.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - workflows
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedNewWorkflowRequest'
      security:
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WorkflowDetail'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    delete:
      operationId: workflows_destroy
      description: Retire its nodes and put it away, with its history. Refused while
        others depend on it.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - workflows
      security:
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/workflows/{id}/check/:
    post:
      operationId: workflows_check_create
      description: Check a document as publishing would, and describe its schedules.
        Saves nothing.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - workflows
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DocumentRequest'
        required: true
      security:
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Check'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/workflows/{id}/clone/:
    post:
      operationId: workflows_clone_create
      description: A new workflow with a copy of this one's draft.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - workflows
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewWorkflowRequest'
        required: true
      security:
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WorkflowDetail'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/workflows/{id}/compare/:
    get:
      operationId: workflows_compare_list
      description: How one version, or the draft, differs from another.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: new
        schema:
          type: integer
          maximum: 2147483647
          minimum: 0
        description: Without it, the draft.
      - in: query
        name: old
        schema:
          type: integer
          maximum: 2147483647
          minimum: 0
        description: A version's number, or 0 for nothing.
        required: true
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - workflows
      security:
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/Difference'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/workflows/{id}/draft/:
    put:
      operationId: workflows_draft_update
      description: Save the draft. Answers 409 if someone else has saved it since
        `revision`.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - workflows
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DraftRequest'
        required: true
      security:
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SavedDraft'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/workflows/{id}/export/:
    get:
      operationId: workflows_export_retrieve
      description: The draft, or a version, as a workflow file.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: version
        schema:
          type: integer
          maximum: 2147483647
          minimum: 0
        description: Without it, the draft.
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - workflows
      security:
      - cookieAuth: []
      responses:
        '200':
          content:
            application/yaml:
              schema:
                type: string
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/workflows/{id}/preview/:
    post:
      operationId: workflows_preview_create
      description: A document's instances of one data date, as if it had always been
        published.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - workflows
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PreviewQueryRequest'
        required: true
      security:
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Preview'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/workflows/{id}/preview/instance/:
    post:
      operationId: workflows_preview_instance_create
      description: 'One of those: what it waits for and by which rule, and its values.'
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - workflows
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/InstancePreviewQueryRequest'
        required: true
      security:
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InstancePreview'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/workflows/{id}/publish/:
    post:
      operationId: workflows_publish_create
      description: Make the next version, wholly or not at all. It takes effect at
        once.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - workflows
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PublishRequest'
        required: true
      security:
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Version'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/workflows/{id}/publish/preview/:
    post:
      operationId: workflows_publish_preview_create
      description: What publishing would do.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - workflows
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ChoiceRequest'
        required: true
      security:
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PublishPreview'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/workflows/{id}/restore/:
    post:
      operationId: workflows_restore_create
      description: Bring back a deleted workflow's draft.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - workflows
      security:
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WorkflowDetail'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/workflows/{id}/versions/:
    get:
      operationId: versions_list
      description: The published versions, newest first, each with what it changed
        and who edited that.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - workflows
      security:
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedListedVersionList'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/workflows/{id}/versions/{number}/:
    get:
      operationId: versions_retrieve
      description: One version, with its document.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: path
        name: number
        schema:
          type: integer
        required: true
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - workflows
      security:
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/VersionDetail'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/workflows/import/:
    post:
      operationId: workflows_import_create
      description: Make a draft of a workflow file. Upstreams that are missing stay,
        as problems to mend.
      parameters:
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - workflows
      requestBody:
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/ImportRequest'
        required: true
      security:
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WorkflowDetail'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
components:
  schemas:
    Attempt:
      type: object
      properties:
        id:
          type: integer
        number:
          type: integer
        state:
          enum:
          - waiting
          - queued
          - running
          - succeeded
          - failed
          - dry_run
          - frozen
          type: string
          description: |-
            * `waiting` - waiting
            * `queued` - queued
            * `running` - running
            * `succeeded` - succeeded
            * `failed` - failed
            * `dry_run` - dry_run
            * `frozen` - frozen
          x-spec-enum-id: cd52648119535992
        reason:
          enum:
          - expired
          - branch
          - off_day
          - configured
          - left_out
          - error
          - timeout
          - stopped
          - lost
          - null
          type:
          - string
          - 'null'
          description: |-
            * `expired` - expired
            * `branch` - branch
            * `off_day` - off_day
            * `configured` - configured
            * `left_out` - left_out
            * `error` - error
            * `timeout` - timeout
            * `stopped` - stopped
            * `lost` - lost
          x-spec-enum-id: 179120b0a6ddfb4a
        message:
          type: string
        version:
          type:
          - integer
          - 'null'
        worker:
          type: string
        queued_at:
          type: string
          format: date-time
        started_at:
          type:
          - string
          - 'null'
          format: date-time
        finished_at:
          type:
          - string
          - 'null'
          format: date-time
        code:
          type: string
          description: As it ran. Empty until the attempt has finished.
        parameters:
          type: object
          additionalProperties:
            type: string
          readOnly: true
        sample:
          oneOf:
          - $ref: '#/components/schemas/Sample'
          - type: 'null'
          description: In a test run, its last query's first rows.
      required:
      - code
      - finished_at
      - id
      - message
      - number
      - parameters
      - queued_at
      - reason
      - sample
      - started_at
      - state
      - version
      - worker
    Backfill:
      type: object
      properties:
        counts:
          type: object
          additionalProperties:
            type: integer
          description: By state.
        total:
          type: integer
        id:
          type: integer
        workflows:
          type: array
          items:
            $ref: '#/components/schemas/WorkflowName'
        data_date_from:
          type: string
          format: date
        data_date_to:
          type: string
          format: date
        parameters:
          type: object
          additionalProperties:
            type: string
        created_by:
          type:
          - string
          - 'null'
        created_at:
          type: string
          format: date-time
        planning:
          type: boolean
          description: Later dates have no instances yet.
      required:
      - counts
      - created_at
      - created_by
      - data_date_from
      - data_date_to
      - id
      - parameters
      - planning
      - total
      - workflows
    BackfillDate:
      type: object
      properties:
        counts:
          type: object
          additionalProperties:
            type: integer
          description: By state.
        total:
          type: integer
        data_date:
          type: string
          format: date
      required:
      - counts
      - data_date
      - total
    BackfillDetail:
      type: object
      properties:
        counts:
          type: object
          additionalProperties:
            type: integer
          description: By state.
        total:
          type: integer
        id:
          type: integer
        workflows:
          type: array
          items:
            $ref: '#/components/schemas/WorkflowName'
        data_date_from:
          type: string
          format: date
        data_date_to:
          type: string
          format: date
        parameters:
          type: object
          additionalProperties:
            type: string
        created_by:
          type:
          - string
          - 'null'
        created_at:
          type: string
          format: date-time
        planning:
          type: boolean
          description: Later dates have no instances yet.
        dates:
          type: array
          items:
            $ref: '#/components/schemas/BackfillDate'
      required:
      - counts
      - created_at
      - created_by
      - data_date_from
      - data_date_to
      - dates
      - id
      - parameters
      - planning
      - total
      - workflows
    BackfillPreview:
      type: object
      properties:
        date_count:
          type: integer
        instance_count:
          type: integer
        scheduled_date_from:
          type: string
          format: date
        scheduled_date_to:
          type: string
          format: date
        nodes:
          type: array
          items:
            $ref: '#/components/schemas/NodeForecast'
        left_out:
          type: array
          items:
            $ref: '#/components/schemas/LeftOut'
        failed:
          type: array
          items:
            $ref: '#/components/schemas/Instance'
          description: The first failed scheduled instances, which a backfill does
            not mend.
        failed_count:
          type: integer
      required:
      - date_count
      - failed
      - failed_count
      - instance_count
      - left_out
      - nodes
      - scheduled_date_from
      - scheduled_date_to
    Cause:
      type: object
      properties:
        code:
          type: string
        message:
          type: string
      required:
      - code
      - message
    ChangedPart:
      type: object
      properties:
        id:
          type: string
          description: A node's id, or `*` for the workflow's own keys.
        name:
          type: string
        change:
          enum:
          - added
          - changed
          - removed
          type: string
          description: |-
            * `added` - added
            * `changed` - changed
            * `removed` - removed
          x-spec-enum-id: 57d6640e0ca36ceb
        keys:
          type: array
          items:
            type: string
        editors:
          type: array
          items:
            type: string
          readOnly: true
      required:
      - change
      - editors
      - id
      - keys
      - name
    Check:
      type: object
      properties:
        problems:
          type: array
          items:
            $ref: '#/components/schemas/Problem'
        schedule:
          oneOf:
          - $ref: '#/components/schemas/ScheduleInfo'
          - type: 'null'
        nodes:
          type: array
          items:
            $ref: '#/components/schemas/CheckedNode'
        parsing:
          oneOf:
          - $ref: '#/components/schemas/Parsing'
          - type: 'null'
        variables:
          type: array
          items:
            $ref: '#/components/schemas/Variable'
      required:
      - nodes
      - parsing
      - problems
      - schedule
      - variables
    CheckedNode:
      type: object
      properties:
        name:
          type: string
        type:
          enum:
          - shell
          - python
          - sql
          - assignment
          - branch
          - merge
          - virtual
          - null
          type:
          - string
          - 'null'
          description: |-
            * `shell` - shell
            * `python` - python
            * `sql` - sql
            * `assignment` - assignment
            * `branch` - branch
            * `merge` - merge
            * `virtual` - virtual
          x-spec-enum-id: 64f57dd3bddb34e0
        outputs:
          type: array
          items:
            type: string
        schedule:
          $ref: '#/components/schemas/ScheduleInfo'
      required:
      - name
      - outputs
      - schedule
      - type
    ChoiceRequest:
      type: object
      properties:
        revision:
          type: integer
          maximum: 2147483646
          minimum: 1
          description: The revision that the caller last saw.
        only:
          type: array
          items:
            type: string
            minLength: 1
          description: Publish only these differences, by `id`, with those that they
            need.
        version:
          type: integer
          maximum: 2147483647
          minimum: 0
          description: 'Roll back: publish this version again.'
        replaces:
          type: integer
          maximum: 2147483647
          minimum: 0
          description: 'Refuse unless this is still the published version (0: none).'
      required:
      - revision
    ConditionTrialRequest:
      type: object
      properties:
        parameters:
          type: object
          additionalProperties:
            type: string
        data_date:
          type: string
          format: date
        timezone:
          type: string
          minLength: 1
        schedule:
          type: object
          additionalProperties: true
          description: Its first time of that date is used.
        branches:
          type: object
          additionalProperties: true
          description: A branch node's `branches`.
        samples:
          type: object
          additionalProperties:
            type: string
          description: Values for inputs, or in place of parameters.
      required:
      - branches
      - data_date
      - parameters
      - samples
    Connection:
      type: object
      properties:
        id:
          type: integer
          readOnly: true
        name:
          type: string
        dialect:
          type: string
          readOnly: true
      required:
      - dialect
      - id
      - name
    ConnectionRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
        url:
          type: string
          writeOnly: true
          minLength: 1
          description: A SQLAlchemy URL.
          maxLength: 10000
      required:
      - name
      - url
    CronRequest:
      type: object
      properties:
        cron:
          type: string
          minLength: 1
          maxLength: 1000
      required:
      - cron
    Decision:
      type: object
      properties:
        node:
          type: string
        branches:
          type: array
          items:
            type: string
        recorded:
          type:
          - array
          - 'null'
          items:
            type: string
      required:
      - branches
      - node
      - recorded
    Difference:
      type: object
      properties:
        id:
          type: string
          description: A node's id, or `*` for the workflow's own keys.
        name:
          type: string
        change:
          enum:
          - added
          - changed
          - removed
          type: string
          description: |-
            * `added` - added
            * `changed` - changed
            * `removed` - removed
          x-spec-enum-id: 57d6640e0ca36ceb
        keys:
          type: array
          items:
            type: string
        editors:
          type: array
          items:
            type: string
          readOnly: true
        lines:
          type: array
          items:
            $ref: '#/components/schemas/Line'
      required:
      - change
      - editors
      - id
      - keys
      - lines
      - name
    DocumentRequest:
      type: object
      properties:
        document:
          type: object
          additionalProperties: true
      required:
      - document
    DownstreamNode:
      type: object
      properties:
        workspace_id:
          type: integer
        workflow_id:
          type: integer
        workflow:
          type: string
        name:
          type: string
        owner:
          type: string
      required:
      - name
      - owner
      - workflow
      - workflow_id
      - workspace_id
    DraftRequest:
      type: object
      properties:
        document:
          type: object
          additionalProperties: true
        revision:
          type: integer
          maximum: 2147483646
          minimum: 1
          description: The revision that the caller last saw.
        lenient:
          type: boolean
          description: Leave keys whose values cannot be read as they were, and save
            all the others.
      required:
      - document
      - revision
    Error:
      type: object
      properties:
        code:
          type: string
        message:
          type: string
        errors:
          type: array
          items:
            $ref: '#/components/schemas/FieldError'
      required:
      - code
      - errors
      - message
    FieldError:
      type: object
      properties:
        path:
          type: array
          items:
            oneOf:
            - type: string
            - type: integer
        code:
          type: string
        message:
          type: string
      required:
      - code
      - message
      - path
    Fix:
      type: object
      properties:
        label:
          type: string
        changes:
          type: array
          items:
            $ref: '#/components/schemas/KeyChange'
      required:
      - changes
      - label
    Foreseen:
      type: object
      properties:
        scheduled_at:
          type: string
        dry_run:
          enum:
          - branch
          - off_day
          - configured
          - null
          type:
          - string
          - 'null'
          description: |-
            * `branch` - branch
            * `off_day` - off_day
            * `configured` - configured
          x-spec-enum-id: 8c4ba65f558feb23
        earliest_start:
          type:
          - string
          - 'null'
          description: If every run took no time. Null if it would wait for ever.
        chosen:
          type:
          - array
          - 'null'
          items:
            type: string
          description: The branches that it chooses. Null if only running it can tell.
        only_if:
          type: array
          items:
            type: string
          description: Undecided branches that it lies below.
      required:
      - chosen
      - dry_run
      - earliest_start
      - only_if
      - scheduled_at
    ForeseenValue:
      type: object
      properties:
        name:
          type: string
        value:
          type: string
          description: For an input, the output that it reads.
        source:
          enum:
          - input
          - node
          - workflow
          - workspace
          - built_in
          - error
          type: string
          description: |-
            * `input` - input
            * `node` - node
            * `workflow` - workflow
            * `workspace` - workspace
            * `built_in` - built_in
            * `error` - error
          x-spec-enum-id: 0ef355fe8740fbae
      required:
      - name
      - source
      - value
    ForeseenWait:
      type: object
      properties:
        node:
          type: string
        previous_cycle:
          type: boolean
        branches:
          type: array
          items:
            type: string
        rule:
          enum:
          - missing
          - the_days_one
          - same_position
          - same_hour
          - nearest_of_chain
          - nearest
          - whole_day
          - since_own_previous
          - own_previous
          - day_before
          - last_of_day_before
          - paired_with_previous
          - latest_before
          type: string
          description: |-
            * `missing` - missing
            * `the_days_one` - the_days_one
            * `same_position` - same_position
            * `same_hour` - same_hour
            * `nearest_of_chain` - nearest_of_chain
            * `nearest` - nearest
            * `whole_day` - whole_day
            * `since_own_previous` - since_own_previous
            * `own_previous` - own_previous
            * `day_before` - day_before
            * `last_of_day_before` - last_of_day_before
            * `paired_with_previous` - paired_with_previous
            * `latest_before` - latest_before
          x-spec-enum-id: 6cc6d3428f3c5b48
        explanation:
          type: string
        times:
          type: array
          items:
            type: string
      required:
      - branches
      - explanation
      - node
      - previous_cycle
      - rule
      - times
    GraphEdge:
      type: object
      properties:
        upstream:
          type: integer
        downstream:
          type: integer
        branch:
          type:
          - string
          - 'null'
        previous_cycle:
          type: boolean
      required:
      - branch
      - downstream
      - previous_cycle
      - upstream
    GraphNode:
      type: object
      properties:
        id:
          type: integer
        name:
          type: string
        type:
          enum:
          - shell
          - python
          - sql
          - assignment
          - branch
          - merge
          - virtual
          type: string
          description: |-
            * `shell` - shell
            * `python` - python
            * `sql` - sql
            * `assignment` - assignment
            * `branch` - branch
            * `merge` - merge
            * `virtual` - virtual
          x-spec-enum-id: 64f57dd3bddb34e0
        position:
          type:
          - array
          - 'null'
          items:
            type: number
            format: double
        branches:
          type: array
          items:
            type: string
        schedule_summary:
          type: string
        workflow_id:
          type: integer
        workflow:
          type: string
        workspace_id:
          type: integer
        external:
          type: boolean
          description: An upstream in another workflow.
      required:
      - branches
      - external
      - id
      - name
      - position
      - schedule_summary
      - type
      - workflow
      - workflow_id
      - workspace_id
    ImportRequest:
      type: object
      properties:
        file:
          type: string
          format: binary
          description: A workflow file.
        name:
          type: string
          minLength: 1
          description: Without it, the name in the file.
        folder:
          type: string
          maxLength: 300
        replace:
          type: boolean
          description: If the name is taken, replace that workflow's draft.
      required:
      - file
    Instance:
      type: object
      properties:
        id:
          type: integer
        revision:
          type: integer
          description: Rises with every change. Keep the highest.
        node_id:
          type: integer
        node:
          type: string
        node_type:
          enum:
          - shell
          - python
          - sql
          - assignment
          - branch
          - merge
          - virtual
          type: string
          description: |-
            * `shell` - shell
            * `python` - python
            * `sql` - sql
            * `assignment` - assignment
            * `branch` - branch
            * `merge` - merge
            * `virtual` - virtual
          x-spec-enum-id: 64f57dd3bddb34e0
        workflow_id:
          type: integer
        workflow:
          type: string
        kind:
          enum:
          - scheduled
          - backfill
          - manual
          - test
          type: string
          description: |-
            * `scheduled` - scheduled
            * `backfill` - backfill
            * `manual` - manual
            * `test` - test
          x-spec-enum-id: 4f8d481ffdf47f4a
        backfill_id:
          type:
          - integer
          - 'null'
        scheduled_at:
          type: string
          format: date-time
          readOnly: true
        timezone:
          type: string
        data_date:
          type: string
          format: date
        state:
          enum:
          - waiting
          - queued
          - running
          - succeeded
          - failed
          - dry_run
          - frozen
          type: string
          description: |-
            * `waiting` - waiting
            * `queued` - queued
            * `running` - running
            * `succeeded` - succeeded
            * `failed` - failed
            * `dry_run` - dry_run
            * `frozen` - frozen
          x-spec-enum-id: cd52648119535992
        reason:
          enum:
          - expired
          - branch
          - off_day
          - configured
          - left_out
          - error
          - timeout
          - stopped
          - lost
          - null
          type:
          - string
          - 'null'
          description: |-
            * `expired` - expired
            * `branch` - branch
            * `off_day` - off_day
            * `configured` - configured
            * `left_out` - left_out
            * `error` - error
            * `timeout` - timeout
            * `stopped` - stopped
            * `lost` - lost
          x-spec-enum-id: 179120b0a6ddfb4a
        wait:
          enum:
          - upstream
          - time
          - retry
          - slot
          - worker
          - null
          type:
          - string
          - 'null'
          description: |-
            * `upstream` - upstream
            * `time` - time
            * `retry` - retry
            * `slot` - slot
            * `worker` - worker
          x-spec-enum-id: 7f0954738f7a94fa
        branches:
          type:
          - array
          - 'null'
          items:
            type: string
          description: The branches that it chose.
        attempt_count:
          type: integer
        started_at:
          type:
          - string
          - 'null'
          format: date-time
        finished_at:
          type:
          - string
          - 'null'
          format: date-time
      required:
      - attempt_count
      - backfill_id
      - branches
      - data_date
      - finished_at
      - id
      - kind
      - node
      - node_id
      - node_type
      - reason
      - revision
      - scheduled_at
      - started_at
      - state
      - timezone
      - wait
      - workflow
      - workflow_id
    InstanceDetail:
      type: object
      description: An instance with its attempts and links. The first 200 links are
        given, unmet ones first.
      properties:
        id:
          type: integer
        revision:
          type: integer
          description: Rises with every change. Keep the highest.
        node_id:
          type: integer
        node:
          type: string
        node_type:
          enum:
          - shell
          - python
          - sql
          - assignment
          - branch
          - merge
          - virtual
          type: string
          description: |-
            * `shell` - shell
            * `python` - python
            * `sql` - sql
            * `assignment` - assignment
            * `branch` - branch
            * `merge` - merge
            * `virtual` - virtual
          x-spec-enum-id: 64f57dd3bddb34e0
        workflow_id:
          type: integer
        workflow:
          type: string
        kind:
          enum:
          - scheduled
          - backfill
          - manual
          - test
          type: string
          description: |-
            * `scheduled` - scheduled
            * `backfill` - backfill
            * `manual` - manual
            * `test` - test
          x-spec-enum-id: 4f8d481ffdf47f4a
        backfill_id:
          type:
          - integer
          - 'null'
        scheduled_at:
          type: string
          format: date-time
          readOnly: true
        timezone:
          type: string
        data_date:
          type: string
          format: date
        state:
          enum:
          - waiting
          - queued
          - running
          - succeeded
          - failed
          - dry_run
          - frozen
          type: string
          description: |-
            * `waiting` - waiting
            * `queued` - queued
            * `running` - running
            * `succeeded` - succeeded
            * `failed` - failed
            * `dry_run` - dry_run
            * `frozen` - frozen
          x-spec-enum-id: cd52648119535992
        reason:
          enum:
          - expired
          - branch
          - off_day
          - configured
          - left_out
          - error
          - timeout
          - stopped
          - lost
          - null
          type:
          - string
          - 'null'
          description: |-
            * `expired` - expired
            * `branch` - branch
            * `off_day` - off_day
            * `configured` - configured
            * `left_out` - left_out
            * `error` - error
            * `timeout` - timeout
            * `stopped` - stopped
            * `lost` - lost
          x-spec-enum-id: 179120b0a6ddfb4a
        wait:
          enum:
          - upstream
          - time
          - retry
          - slot
          - worker
          - null
          type:
          - string
          - 'null'
          description: |-
            * `upstream` - upstream
            * `time` - time
            * `retry` - retry
            * `slot` - slot
            * `worker` - worker
          x-spec-enum-id: 7f0954738f7a94fa
        branches:
          type:
          - array
          - 'null'
          items:
            type: string
          description: The branches that it chose.
        attempt_count:
          type: integer
        started_at:
          type:
          - string
          - 'null'
          format: date-time
        finished_at:
          type:
          - string
          - 'null'
          format: date-time
        why:
          type: array
          items:
            $ref: '#/components/schemas/Cause'
        outputs:
          type: object
          additionalProperties:
            type: string
        actions:
          type: array
          items:
            enum:
            - rerun
            - stop
            type: string
            description: |-
              * `rerun` - rerun
              * `stop` - stop
            x-spec-enum-id: 49b1b9cf1cfa81c5
        attempts:
          type: array
          items:
            $ref: '#/components/schemas/Attempt'
        upstreams:
          type: array
          items:
            $ref: '#/components/schemas/Link'
        downstreams:
          type: array
          items:
            $ref: '#/components/schemas/Link'
        upstream_count:
          type: integer
        downstream_count:
          type: integer
      required:
      - actions
      - attempt_count
      - attempts
      - backfill_id
      - branches
      - data_date
      - downstream_count
      - downstreams
      - finished_at
      - id
      - kind
      - node
      - node_id
      - node_type
      - outputs
      - reason
      - revision
      - scheduled_at
      - started_at
      - state
      - timezone
      - upstream_count
      - upstreams
      - wait
      - why
      - workflow
      - workflow_id
    InstanceGraph:
      type: object
      properties:
        nodes:
          type: array
          items:
            $ref: '#/components/schemas/GraphNode'
        edges:
          type: array
          items:
            $ref: '#/components/schemas/GraphEdge'
        instances:
          type: array
          items:
            $ref: '#/components/schemas/Instance'
      required:
      - edges
      - instances
      - nodes
    InstancePreview:
      type: object
      properties:
        scheduled_at:
          type: string
        dry_run:
          enum:
          - branch
          - off_day
          - configured
          - null
          type:
          - string
          - 'null'
          description: |-
            * `branch` - branch
            * `off_day` - off_day
            * `configured` - configured
          x-spec-enum-id: 8c4ba65f558feb23
        earliest_start:
          type:
          - string
          - 'null'
          description: If every run took no time. Null if it would wait for ever.
        chosen:
          type:
          - array
          - 'null'
          items:
            type: string
          description: The branches that it chooses. Null if only running it can tell.
        only_if:
          type: array
          items:
            type: string
          description: Undecided branches that it lies below.
        waits_for:
          type: array
          items:
            $ref: '#/components/schemas/ForeseenWait'
        values:
          type: array
          items:
            $ref: '#/components/schemas/ForeseenValue'
      required:
      - chosen
      - dry_run
      - earliest_start
      - only_if
      - scheduled_at
      - values
      - waits_for
    InstancePreviewQueryRequest:
      type: object
      properties:
        document:
          type: object
          additionalProperties: true
        data_date:
          type: string
          format: date
        choices:
          type: object
          additionalProperties:
            type: array
            items:
              type: string
          description: What if these branch nodes chose these branches.
        node:
          type: string
          minLength: 1
        scheduled_at:
          type: string
          format: date-time
      required:
      - data_date
      - document
      - node
      - scheduled_at
    InstanceSpan:
      type: object
      properties:
        node:
          type: string
        count:
          type: integer
        first:
          type: string
        last:
          type: string
        effect:
          enum:
          - added
          - deleted
          - moved
          - overdue
          - updated
          - paired_again
          - null
          type:
          - string
          - 'null'
          description: |-
            * `added` - added
            * `deleted` - deleted
            * `moved` - moved
            * `overdue` - overdue
            * `updated` - updated
            * `paired_again` - paired_again
          x-spec-enum-id: ebb6714603d128f3
      required:
      - count
      - effect
      - first
      - last
      - node
    KeyChange:
      type: object
      properties:
        path:
          type: array
          items:
            oneOf:
            - type: string
            - type: integer
        value:
          oneOf:
          - {}
          - type: 'null'
          description: Null removes the key.
      required:
      - path
      - value
    LeftOut:
      type: object
      properties:
        id:
          type: integer
        node:
          type: string
        cause:
          enum:
          - rerun_never
          - manual
          type: string
          description: |-
            * `rerun_never` - rerun_never
            * `manual` - manual
          x-spec-enum-id: 3dbc516c6b72cd19
      required:
      - cause
      - id
      - node
    Line:
      type: object
      properties:
        change:
          enum:
          - same
          - added
          - removed
          - skipped
          type: string
          description: |-
            * `same` - same
            * `added` - added
            * `removed` - removed
            * `skipped` - skipped
          x-spec-enum-id: 5c01f02c7a29d622
        text:
          type: string
      required:
      - change
      - text
    Link:
      type: object
      properties:
        id:
          type: integer
        node:
          type:
          - string
          - 'null'
          description: Null in a workspace you cannot see.
        workspace_id:
          type:
          - integer
          - 'null'
        instance_id:
          type:
          - integer
          - 'null'
        scheduled_at:
          type:
          - string
          - 'null'
        state:
          enum:
          - waiting
          - queued
          - running
          - succeeded
          - failed
          - dry_run
          - frozen
          - null
          type:
          - string
          - 'null'
          description: |-
            * `waiting` - waiting
            * `queued` - queued
            * `running` - running
            * `succeeded` - succeeded
            * `failed` - failed
            * `dry_run` - dry_run
            * `frozen` - frozen
          x-spec-enum-id: cd52648119535992
        reason:
          enum:
          - expired
          - branch
          - off_day
          - configured
          - left_out
          - error
          - timeout
          - stopped
          - lost
          - null
          type:
          - string
          - 'null'
          description: |-
            * `expired` - expired
            * `branch` - branch
            * `off_day` - off_day
            * `configured` - configured
            * `left_out` - left_out
            * `error` - error
            * `timeout` - timeout
            * `stopped` - stopped
            * `lost` - lost
          x-spec-enum-id: 179120b0a6ddfb4a
        previous_cycle:
          type: boolean
        met:
          type: boolean
        released:
          type: boolean
      required:
      - id
      - instance_id
      - met
      - node
      - previous_cycle
      - reason
      - released
      - scheduled_at
      - state
      - workspace_id
    ListedVersion:
      type: object
      properties:
        number:
          type: integer
        message:
          type: string
        published_by:
          type:
          - string
          - 'null'
        published_at:
          type: string
          format: date-time
        changes:
          type: array
          items:
            $ref: '#/components/schemas/ChangedPart'
          readOnly: true
      required:
      - changes
      - message
      - number
      - published_at
      - published_by
    Log:
      type: object
      properties:
        text:
          type: string
        next_offset:
          type: integer
        more:
          type: boolean
          description: 'More is stored already: ask again at once.'
        finished:
          type: boolean
          description: The attempt has ended, so nothing is to come.
      required:
      - finished
      - more
      - next_offset
      - text
    Member:
      type: object
      properties:
        id:
          type: integer
          readOnly: true
        username:
          type: string
          maxLength: 150
        roles:
          type: array
          items:
            enum:
            - viewer
            - analyst
            - operator
            - admin
            type: string
            description: |-
              * `viewer` - viewer
              * `analyst` - analyst
              * `operator` - operator
              * `admin` - admin
            x-spec-enum-id: 7572b401035fa671
      required:
      - id
      - roles
      - username
    MemberRequest:
      type: object
      properties:
        username:
          type: string
          minLength: 1
          maxLength: 150
        roles:
          type: array
          items:
            enum:
            - viewer
            - analyst
            - operator
            - admin
            type: string
            description: |-
              * `viewer` - viewer
              * `analyst` - analyst
              * `operator` - operator
              * `admin` - admin
            x-spec-enum-id: 7572b401035fa671
      required:
      - roles
      - username
    MissingInput:
      type: object
      properties:
        node:
          type: string
        name:
          type: string
        reference:
          type: string
        tested:
          type:
          - string
          - 'null'
          description: Its value in the latest test run.
      required:
      - name
      - node
      - reference
      - tested
    NewBackfillRequest:
      type: object
      properties:
        workflows:
          type: array
          items:
            type: integer
            maximum: 9007199254740992
            minimum: 1
            format: int64
          maxItems: 1000
        nodes:
          type: array
          items:
            type: integer
            maximum: 9007199254740992
            minimum: 1
            format: int64
          description: Nodes of those that run only when named.
        data_date_from:
          type: string
          format: date
        data_date_to:
          type: string
          format: date
        parameters:
          type: object
          additionalProperties:
            type: string
      required:
      - data_date_from
      - data_date_to
      - workflows
    NewTestRunRequest:
      type: object
      properties:
        workflow:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
        revision:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
          description: Refuse if the draft has changed since this.
        data_date:
          type: string
          format: date
        nodes:
          type: array
          items:
            type: string
            minLength: 1
          description: Without any, all.
        downstream:
          type: boolean
          description: Also everything below them.
        first_only:
          type: boolean
          description: Of a minute or hour node, only the first instance.
        parameters:
          type: object
          additionalProperties:
            type: string
        decisions:
          type: object
          additionalProperties:
            type: array
            items:
              type: string
          description: The branches to take as chosen, by an upstream that does not
            run.
      required:
      - data_date
      - workflow
    NewWorkflowRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
        folder:
          type: string
          maxLength: 300
      required:
      - name
    Node:
      type: object
      properties:
        id:
          type: integer
        name:
          type: string
        workflow_id:
          type: integer
        workflow:
          type: string
        reference:
          type: string
        type:
          enum:
          - shell
          - python
          - sql
          - assignment
          - branch
          - merge
          - virtual
          type: string
          description: |-
            * `shell` - shell
            * `python` - python
            * `sql` - sql
            * `assignment` - assignment
            * `branch` - branch
            * `merge` - merge
            * `virtual` - virtual
          x-spec-enum-id: 64f57dd3bddb34e0
        branches:
          type: array
          items:
            type: string
          readOnly: true
        outputs:
          type: array
          items:
            type: string
          readOnly: true
        schedule_summary:
          type: string
          readOnly: true
      required:
      - branches
      - id
      - name
      - outputs
      - reference
      - schedule_summary
      - type
      - workflow
      - workflow_id
    NodeForecast:
      type: object
      properties:
        id:
          type: integer
        node:
          type: string
        instance_count:
          type: integer
        mode:
          enum:
          - normal
          - dry_run
          - frozen
          type: string
          description: |-
            * `normal` - normal
            * `dry_run` - dry_run
            * `frozen` - frozen
          x-spec-enum-id: 41bf8e11d52d2685
        off_day_count:
          type: integer
        next_real_data_date:
          type:
          - string
          - 'null'
          format: date
      required:
      - id
      - instance_count
      - mode
      - next_real_data_date
      - node
      - off_day_count
    NodeLineage:
      type: object
      properties:
        workflow_id:
          type: integer
        workflow:
          type: string
        name:
          type: string
        type:
          enum:
          - shell
          - python
          - sql
          - assignment
          - branch
          - merge
          - virtual
          - null
          type:
          - string
          - 'null'
          description: |-
            * `shell` - shell
            * `python` - python
            * `sql` - sql
            * `assignment` - assignment
            * `branch` - branch
            * `merge` - merge
            * `virtual` - virtual
          x-spec-enum-id: 64f57dd3bddb34e0
        connection:
          type:
          - string
          - 'null'
        reads:
          type: array
          items:
            type: string
        writes:
          type: array
          items:
            type: string
      required:
      - connection
      - name
      - reads
      - type
      - workflow
      - workflow_id
      - writes
    NodeTables:
      type: object
      properties:
        name:
          type: string
        reads:
          type: array
          items:
            type: string
        writes:
          type: array
          items:
            type: string
        edges:
          type: array
          items:
            $ref: '#/components/schemas/ParsedEdge'
      required:
      - edges
      - name
      - reads
      - writes
    PaginatedBackfillList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?offset=400&limit=100
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?offset=200&limit=100
        results:
          type: array
          items:
            $ref: '#/components/schemas/Backfill'
    PaginatedInstanceList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?offset=400&limit=100
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?offset=200&limit=100
        results:
          type: array
          items:
            $ref: '#/components/schemas/Instance'
    PaginatedListedVersionList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?offset=400&limit=100
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?offset=200&limit=100
        results:
          type: array
          items:
            $ref: '#/components/schemas/ListedVersion'
    PaginatedNodeList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?offset=400&limit=100
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?offset=200&limit=100
        results:
          type: array
          items:
            $ref: '#/components/schemas/Node'
    ParameterTrialRequest:
      type: object
      properties:
        parameters:
          type: object
          additionalProperties:
            type: string
        data_date:
          type: string
          format: date
        timezone:
          type: string
          minLength: 1
        schedule:
          type: object
          additionalProperties: true
          description: Its first time of that date is used.
      required:
      - data_date
      - parameters
    ParsedEdge:
      type: object
      properties:
        upstream:
          type: string
        tables:
          type: array
          items:
            type: string
      required:
      - tables
      - upstream
    Parsing:
      type: object
      properties:
        stale:
          type: boolean
          description: Saving would change the parsed edges.
        nodes:
          type: array
          items:
            $ref: '#/components/schemas/NodeTables'
      required:
      - nodes
      - stale
    PatchedConnectionRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
        url:
          type: string
          writeOnly: true
          minLength: 1
          description: A SQLAlchemy URL.
          maxLength: 10000
    PatchedMemberRequest:
      type: object
      properties:
        username:
          type: string
          minLength: 1
          maxLength: 150
        roles:
          type: array
          items:
            enum:
            - viewer
            - analyst
            - operator
            - admin
            type: string
            description: |-
              * `viewer` - viewer
              * `analyst` - analyst
              * `operator` - operator
              * `admin` - admin
            x-spec-enum-id: 7572b401035fa671
    PatchedNewWorkflowRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
        folder:
          type: string
          maxLength: 300
    PatchedResourceGroupRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
        slots:
          type: integer
          maximum: 1000
          minimum: 0
    PatchedWorkspaceRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
        timezone:
          type: string
          minLength: 1
          default: UTC
        scheduling_enabled:
          type: boolean
          default: true
        parameters:
          type: object
          additionalProperties:
            type: string
    Preview:
      type: object
      properties:
        timezone:
          type: string
        scheduled_date:
          type: string
          format: date
        starts_at:
          type: string
        ends_at:
          type: string
        nodes:
          type: array
          items:
            $ref: '#/components/schemas/PreviewRow'
      required:
      - ends_at
      - nodes
      - scheduled_date
      - starts_at
      - timezone
    PreviewQueryRequest:
      type: object
      properties:
        document:
          type: object
          additionalProperties: true
        data_date:
          type: string
          format: date
        choices:
          type: object
          additionalProperties:
            type: array
            items:
              type: string
          description: What if these branch nodes chose these branches.
      required:
      - data_date
      - document
    PreviewRow:
      type: object
      properties:
        name:
          type: string
        type:
          enum:
          - shell
          - python
          - sql
          - assignment
          - branch
          - merge
          - virtual
          - null
          type:
          - string
          - 'null'
          description: |-
            * `shell` - shell
            * `python` - python
            * `sql` - sql
            * `assignment` - assignment
            * `branch` - branch
            * `merge` - merge
            * `virtual` - virtual
          x-spec-enum-id: 64f57dd3bddb34e0
        external:
          type: boolean
        frozen:
          type: boolean
        summary:
          type: string
        branches:
          type: array
          items:
            type: string
        instances:
          type: array
          items:
            $ref: '#/components/schemas/Foreseen'
      required:
      - branches
      - external
      - frozen
      - instances
      - name
      - summary
      - type
    Problem:
      type: object
      properties:
        code:
          type: string
        message:
          type: string
        severity:
          enum:
          - error
          - warning
          type: string
          description: |-
            * `error` - error
            * `warning` - warning
          x-spec-enum-id: 81719efa66e0f221
        path:
          type: array
          items:
            oneOf:
            - type: string
            - type: integer
        text_line:
          type:
          - integer
          - 'null'
        fix:
          oneOf:
          - $ref: '#/components/schemas/Fix'
          - type: 'null'
      required:
      - code
      - fix
      - message
      - path
      - severity
      - text_line
    PublishPreview:
      type: object
      properties:
        replaces:
          type: integer
        differences:
          type: array
          items:
            $ref: '#/components/schemas/Difference'
        needed:
          type: object
          additionalProperties:
            type: string
          description: Why each difference beyond `only` goes too.
        problems:
          type: array
          items:
            $ref: '#/components/schemas/Problem'
        instances:
          type: array
          items:
            $ref: '#/components/schemas/InstanceSpan'
        expired:
          type: array
          items:
            $ref: '#/components/schemas/InstanceSpan'
        unfrozen:
          type: array
          items:
            $ref: '#/components/schemas/InstanceSpan'
        downstream:
          type: array
          items:
            $ref: '#/components/schemas/DownstreamNode'
        hidden_downstream_count:
          type: integer
      required:
      - differences
      - downstream
      - expired
      - hidden_downstream_count
      - instances
      - needed
      - problems
      - replaces
      - unfrozen
    PublishRequest:
      type: object
      properties:
        revision:
          type: integer
          maximum: 2147483646
          minimum: 1
          description: The revision that the caller last saw.
        only:
          type: array
          items:
            type: string
            minLength: 1
          description: Publish only these differences, by `id`, with those that they
            need.
        version:
          type: integer
          maximum: 2147483647
          minimum: 0
          description: 'Roll back: publish this version again.'
        replaces:
          type: integer
          maximum: 2147483647
          minimum: 0
          description: 'Refuse unless this is still the published version (0: none).'
        message:
          type: string
          maxLength: 2000
        run_expired:
          type: boolean
        unfrozen:
          enum:
          - run
          - expire
          type: string
          description: |-
            * `run` - run
            * `expire` - expire
          x-spec-enum-id: 2dec084458f8e8cf
      required:
      - revision
    ReadCron:
      type: object
      properties:
        schedule:
          type: object
          additionalProperties: true
          description: The keys of a `schedule`.
      required:
      - schedule
    ReleaseRequest:
      type: object
      properties:
        dependency:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
          description: The `id` of one of the instance's `upstreams`.
      required:
      - dependency
    RerunRequest:
      type: object
      properties:
        revision:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
          description: Refuse if the instance has changed since this.
    ResourceGroup:
      type: object
      properties:
        id:
          type: integer
          readOnly: true
        name:
          type: string
        slots:
          type: integer
          maximum: 1000
          minimum: 0
      required:
      - id
      - name
      - slots
    ResourceGroupRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
        slots:
          type: integer
          maximum: 1000
          minimum: 0
      required:
      - name
      - slots
    Sample:
      type: object
      properties:
        columns:
          type: array
          items:
            type: string
        rows:
          type: array
          items:
            type: array
            items:
              type:
              - string
              - 'null'
        row_count:
          type: integer
      required:
      - columns
      - row_count
      - rows
    SavedDraft:
      type: object
      properties:
        id:
          type: integer
        name:
          type: string
        folder:
          type: string
        description:
          type: string
          readOnly: true
        timezone:
          type: string
          readOnly: true
        node_count:
          type: integer
          readOnly: true
        published_version:
          type:
          - integer
          - 'null'
        change_count:
          type: integer
          readOnly: true
          description: Parts that differ from production.
        updated_at:
          type: string
          format: date-time
        document:
          type: object
          additionalProperties: true
        revision:
          type: integer
        withheld:
          type: array
          items:
            type: array
            items:
              oneOf:
              - type: string
              - type: integer
          description: The keys that were not saved.
      required:
      - change_count
      - description
      - document
      - folder
      - id
      - name
      - node_count
      - published_version
      - revision
      - timezone
      - updated_at
      - withheld
    ScheduleInfo:
      type: object
      properties:
        cron:
          type:
          - string
          - 'null'
        sentence:
          type: string
        summary:
          type: string
        timezone:
          type: string
        next_times:
          type: array
          items:
            type: string
      required:
      - cron
      - next_times
      - sentence
      - summary
      - timezone
    SearchHit:
      type: object
      properties:
        found:
          enum:
          - workflow
          - node
          - table
          - code
          type: string
          description: |-
            * `workflow` - workflow
            * `node` - node
            * `table` - table
            * `code` - code
          x-spec-enum-id: 180dffba2c75862b
        title:
          type: string
        detail:
          type: string
        workflow_id:
          type:
          - integer
          - 'null'
        node:
          type:
          - string
          - 'null'
        type:
          enum:
          - shell
          - python
          - sql
          - assignment
          - branch
          - merge
          - virtual
          - null
          type:
          - string
          - 'null'
          description: |-
            * `shell` - shell
            * `python` - python
            * `sql` - sql
            * `assignment` - assignment
            * `branch` - branch
            * `merge` - merge
            * `virtual` - virtual
          x-spec-enum-id: 64f57dd3bddb34e0
        line:
          type:
          - integer
          - 'null'
      required:
      - detail
      - found
      - line
      - node
      - title
      - type
      - workflow_id
    Session:
      type: object
      properties:
        user:
          oneOf:
          - $ref: '#/components/schemas/User'
          - type: 'null'
      required:
      - user
    SignInRequest:
      type: object
      properties:
        username:
          type: string
          minLength: 1
          maxLength: 150
        password:
          type: string
          minLength: 1
          maxLength: 1000
      required:
      - password
      - username
    TestInstance:
      type: object
      properties:
        id:
          type: integer
        revision:
          type: integer
          description: Rises with every change. Keep the highest.
        node_id:
          type: integer
        node:
          type: string
        node_type:
          enum:
          - shell
          - python
          - sql
          - assignment
          - branch
          - merge
          - virtual
          type: string
          description: |-
            * `shell` - shell
            * `python` - python
            * `sql` - sql
            * `assignment` - assignment
            * `branch` - branch
            * `merge` - merge
            * `virtual` - virtual
          x-spec-enum-id: 64f57dd3bddb34e0
        workflow_id:
          type: integer
        workflow:
          type: string
        kind:
          enum:
          - scheduled
          - backfill
          - manual
          - test
          type: string
          description: |-
            * `scheduled` - scheduled
            * `backfill` - backfill
            * `manual` - manual
            * `test` - test
          x-spec-enum-id: 4f8d481ffdf47f4a
        backfill_id:
          type:
          - integer
          - 'null'
        scheduled_at:
          type: string
          format: date-time
          readOnly: true
        timezone:
          type: string
        data_date:
          type: string
          format: date
        state:
          enum:
          - waiting
          - queued
          - running
          - succeeded
          - failed
          - dry_run
          - frozen
          type: string
          description: |-
            * `waiting` - waiting
            * `queued` - queued
            * `running` - running
            * `succeeded` - succeeded
            * `failed` - failed
            * `dry_run` - dry_run
            * `frozen` - frozen
          x-spec-enum-id: cd52648119535992
        reason:
          enum:
          - expired
          - branch
          - off_day
          - configured
          - left_out
          - error
          - timeout
          - stopped
          - lost
          - null
          type:
          - string
          - 'null'
          description: |-
            * `expired` - expired
            * `branch` - branch
            * `off_day` - off_day
            * `configured` - configured
            * `left_out` - left_out
            * `error` - error
            * `timeout` - timeout
            * `stopped` - stopped
            * `lost` - lost
          x-spec-enum-id: 179120b0a6ddfb4a
        wait:
          enum:
          - upstream
          - time
          - retry
          - slot
          - worker
          - null
          type:
          - string
          - 'null'
          description: |-
            * `upstream` - upstream
            * `time` - time
            * `retry` - retry
            * `slot` - slot
            * `worker` - worker
          x-spec-enum-id: 7f0954738f7a94fa
        branches:
          type:
          - array
          - 'null'
          items:
            type: string
          description: The branches that it chose.
        attempt_count:
          type: integer
        started_at:
          type:
          - string
          - 'null'
          format: date-time
        finished_at:
          type:
          - string
          - 'null'
          format: date-time
        draft_node_id:
          type: string
          readOnly: true
          description: The node's `id` in the document.
      required:
      - attempt_count
      - backfill_id
      - branches
      - data_date
      - draft_node_id
      - finished_at
      - id
      - kind
      - node
      - node_id
      - node_type
      - reason
      - revision
      - scheduled_at
      - started_at
      - state
      - timezone
      - wait
      - workflow
      - workflow_id
    TestPlan:
      type: object
      properties:
        problems:
          type: array
          items:
            $ref: '#/components/schemas/Problem'
        nodes:
          type: array
          items:
            $ref: '#/components/schemas/TestedNode'
        left_out:
          type: array
          items:
            type: string
        connections:
          type: array
          items:
            type: string
          description: Production's connections that it will use.
        decisions:
          type: array
          items:
            $ref: '#/components/schemas/Decision'
        missing_inputs:
          type: array
          items:
            $ref: '#/components/schemas/MissingInput'
      required:
      - connections
      - decisions
      - left_out
      - missing_inputs
      - nodes
      - problems
    TestRun:
      type: object
      properties:
        id:
          type: integer
        data_date:
          type: string
          format: date
        parameters:
          type: object
          additionalProperties:
            type: string
        created_by:
          type:
          - string
          - 'null'
        created_at:
          type: string
          format: date-time
      required:
      - created_at
      - created_by
      - data_date
      - id
      - parameters
    TestRunDetail:
      type: object
      properties:
        id:
          type: integer
        data_date:
          type: string
          format: date
        parameters:
          type: object
          additionalProperties:
            type: string
        created_by:
          type:
          - string
          - 'null'
        created_at:
          type: string
          format: date-time
        instances:
          type: array
          items:
            $ref: '#/components/schemas/TestInstance'
      required:
      - created_at
      - created_by
      - data_date
      - id
      - instances
      - parameters
    TestedNode:
      type: object
      properties:
        name:
          type: string
        mode:
          enum:
          - normal
          - dry_run
          - frozen
          type: string
          description: |-
            * `normal` - normal
            * `dry_run` - dry_run
            * `frozen` - frozen
          x-spec-enum-id: 41bf8e11d52d2685
        instance_count:
          type: integer
        next_real_data_date:
          type:
          - string
          - 'null'
          format: date
          description: Set on an off day.
      required:
      - instance_count
      - mode
      - name
      - next_real_data_date
    TriedConditions:
      type: object
      properties:
        variables:
          type: array
          items:
            $ref: '#/components/schemas/TriedValue'
          description: What the conditions read, without samples.
        verdicts:
          type: array
          items:
            $ref: '#/components/schemas/Verdict'
      required:
      - variables
      - verdicts
    TriedParameters:
      type: object
      properties:
        scheduled_at:
          type: string
        values:
          type: array
          items:
            $ref: '#/components/schemas/TriedValue'
      required:
      - scheduled_at
      - values
    TriedValue:
      type: object
      properties:
        name:
          type: string
        value:
          type:
          - string
          - 'null'
          description: Null where there is none.
      required:
      - name
      - value
    User:
      type: object
      properties:
        id:
          type: integer
          readOnly: true
        username:
          type: string
          description: Required. 150 characters or fewer. Letters, digits and @/./+/-/_
            only.
          pattern: ^[\w.@+-]+$
          maxLength: 150
        is_site_admin:
          type: boolean
          default: false
      required:
      - id
      - username
    UserRequest:
      type: object
      properties:
        username:
          type: string
          minLength: 1
          description: Required. 150 characters or fewer. Letters, digits and @/./+/-/_
            only.
          pattern: ^[\w.@+-]+$
          maxLength: 150
        password:
          type: string
          writeOnly: true
          minLength: 1
          maxLength: 1000
        is_site_admin:
          type: boolean
          default: false
      required:
      - password
      - username
    Variable:
      type: object
      properties:
        name:
          type: string
        origin:
          enum:
          - built-in
          - workspace
          - workflow
          - parameter
          - input
          type: string
          description: |-
            * `built-in` - built-in
            * `workspace` - workspace
            * `workflow` - workflow
            * `parameter` - parameter
            * `input` - input
          x-spec-enum-id: 1f991caab67b45e5
        value:
          type: string
        node:
          type:
          - string
          - 'null'
          description: Null if every node has it.
      required:
      - name
      - node
      - origin
      - value
    Verdict:
      type: object
      properties:
        branch:
          type: string
        holds:
          type: boolean
        account:
          type: string
        error:
          type:
          - string
          - 'null'
      required:
      - account
      - branch
      - error
      - holds
    Version:
      type: object
      properties:
        number:
          type: integer
        message:
          type: string
        published_by:
          type:
          - string
          - 'null'
        published_at:
          type: string
          format: date-time
      required:
      - message
      - number
      - published_at
      - published_by
    VersionDetail:
      type: object
      properties:
        number:
          type: integer
        message:
          type: string
        published_by:
          type:
          - string
          - 'null'
        published_at:
          type: string
          format: date-time
        document:
          type: object
          additionalProperties: true
          readOnly: true
          description: With other workflows' present names.
      required:
      - document
      - message
      - number
      - published_at
      - published_by
    Workflow:
      type: object
      properties:
        id:
          type: integer
        name:
          type: string
        folder:
          type: string
        description:
          type: string
          readOnly: true
        timezone:
          type: string
          readOnly: true
        node_count:
          type: integer
          readOnly: true
        published_version:
          type:
          - integer
          - 'null'
        change_count:
          type: integer
          readOnly: true
          description: Parts that differ from production.
        updated_at:
          type: string
          format: date-time
      required:
      - change_count
      - description
      - folder
      - id
      - name
      - node_count
      - published_version
      - timezone
      - updated_at
    WorkflowDetail:
      type: object
      properties:
        id:
          type: integer
        name:
          type: string
        folder:
          type: string
        description:
          type: string
          readOnly: true
        timezone:
          type: string
          readOnly: true
        node_count:
          type: integer
          readOnly: true
        published_version:
          type:
          - integer
          - 'null'
        change_count:
          type: integer
          readOnly: true
          description: Parts that differ from production.
        updated_at:
          type: string
          format: date-time
        document:
          type: object
          additionalProperties: true
        revision:
          type: integer
      required:
      - change_count
      - description
      - document
      - folder
      - id
      - name
      - node_count
      - published_version
      - revision
      - timezone
      - updated_at
    WorkflowName:
      type: object
      properties:
        id:
          type: integer
        name:
          type: string
      required:
      - id
      - name
    Workspace:
      type: object
      properties:
        id:
          type: integer
          readOnly: true
        name:
          type: string
        timezone:
          type: string
          default: UTC
        scheduling_enabled:
          type: boolean
          default: true
        parameters:
          type: object
          additionalProperties:
            type: string
        roles:
          type: array
          items:
            enum:
            - viewer
            - analyst
            - operator
            - admin
            type: string
            description: |-
              * `viewer` - viewer
              * `analyst` - analyst
              * `operator` - operator
              * `admin` - admin
            x-spec-enum-id: 7572b401035fa671
          readOnly: true
        permissions:
          type: array
          items:
            enum:
            - view
            - edit
            - operate
            - manage
            type: string
            description: |-
              * `view` - view
              * `edit` - edit
              * `operate` - operate
              * `manage` - manage
            x-spec-enum-id: 7c9cf3b6ecd61ac0
          readOnly: true
      required:
      - id
      - name
      - permissions
      - roles
    WorkspaceRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
        timezone:
          type: string
          minLength: 1
          default: UTC
        scheduling_enabled:
          type: boolean
          default: true
        parameters:
          type: object
          additionalProperties:
            type: string
      required:
      - name
  securitySchemes:
    cookieAuth:
      type: apiKey
      in: cookie
      name: tidewheel_session
