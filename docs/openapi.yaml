openapi: 3.1.0
info:
  title: Tidewheel
  version: '1'
  description: Draw, publish and operate data workflows.
paths:
  /api/v1/account/identity/:
    post:
      operationId: account_identity_create
      description: Begin to connect your account to an identity at the OpenID provider.
      tags:
      - account
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ConfirmationRequest'
        required: true
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Redirect'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    delete:
      operationId: account_identity_destroy
      description: Stop signing in through the OpenID provider.
      tags:
      - account
      security:
      - tokenAuth: []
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
  /api/v1/account/password/:
    post:
      operationId: account_password_create
      description: Change your password, which ends your other sessions.
      tags:
      - account
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PasswordChangeRequest'
        required: true
      security:
      - tokenAuth: []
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
  /api/v1/alert-address/:
    get:
      operationId: alert_address_retrieve
      description: Where the caller is mailed about the nodes that they own.
      tags:
      - alert-address
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AlertAddress'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    put:
      operationId: alert_address_update
      description: Where the caller is mailed about the nodes that they own.
      tags:
      - alert-address
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AlertAddressRequest'
        required: true
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AlertAddress'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/audit/:
    get:
      operationId: site_audit_list
      description: Changes and sign-ins, newest first.
      parameters:
      - in: query
        name: drafts
        schema:
          type:
          - boolean
          - 'null'
        description: False leaves out the saves of drafts.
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
          minLength: 1
          maxLength: 200
        description: Words, each of which must be in some column.
      - in: query
        name: since
        schema:
          type: string
          format: date-time
      - in: query
        name: until
        schema:
          type: string
          format: date-time
      - in: query
        name: username
        schema:
          type: string
          minLength: 1
      tags:
      - audit
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedAuditEntryList'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/audit/export/:
    get:
      operationId: site_audit_export
      description: All that match as CSV.
      parameters:
      - in: query
        name: drafts
        schema:
          type:
          - boolean
          - 'null'
        description: False leaves out the saves of drafts.
      - in: query
        name: search
        schema:
          type: string
          minLength: 1
          maxLength: 200
        description: Words, each of which must be in some column.
      - in: query
        name: since
        schema:
          type: string
          format: date-time
      - in: query
        name: until
        schema:
          type: string
          format: date-time
      - in: query
        name: username
        schema:
          type: string
          minLength: 1
      tags:
      - audit
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            text/csv:
              schema:
                type: string
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/containment/:
    get:
      operationId: containment_retrieve
      description: Whether every live worker runs all node code as a separate system
        user.
      tags:
      - containment
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Containment'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/countries/:
    get:
      operationId: countries_list
      description: The countries whose holidays are known, and then their subdivisions.
      tags:
      - countries
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/Country'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/group-names/:
    get:
      operationId: group_names_list
      description: The groups that an admin of any workspace can choose from.
      tags:
      - group-names
      security:
      - tokenAuth: []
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
  /api/v1/groups/:
    get:
      operationId: groups_list
      description: Named sets of users, which a workspace can make a member. `users`
        replaces the whole set.
      tags:
      - groups
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/Group'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    post:
      operationId: groups_create
      description: Named sets of users, which a workspace can make a member. `users`
        replaces the whole set.
      tags:
      - groups
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GroupRequest'
        required: true
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Group'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/groups/{id}/:
    patch:
      operationId: groups_partial_update
      description: Named sets of users, which a workspace can make a member. `users`
        replaces the whole set.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - groups
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedGroupRequest'
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Group'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    delete:
      operationId: groups_destroy
      description: Named sets of users, which a workspace can make a member. `users`
        replaces the whole set.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - groups
      security:
      - tokenAuth: []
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
  /api/v1/invitation/accept/:
    post:
      operationId: invitation_accept_create
      description: Accept an invitation as the signed-in user.
      tags:
      - invitation
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LinkTokenRequest'
        required: true
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Joined'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/invitation/preview/:
    post:
      operationId: invitation_preview_create
      description: What an invitation offers.
      tags:
      - invitation
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LinkTokenRequest'
        required: true
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Offer'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/invitation/sign-up/:
    post:
      operationId: invitation_sign_up_create
      description: Accept an invitation with a new account, and sign in.
      tags:
      - invitation
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewcomerRequest'
        required: true
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Joined'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/password-reset/:
    post:
      operationId: password_reset_create
      description: Set a new password and sign in, which ends the user's other sessions.
      tags:
      - password-reset
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ResetRequest'
        required: true
      security:
      - tokenAuth: []
      - cookieAuth: []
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
  /api/v1/password-reset/preview/:
    post:
      operationId: password_reset_preview_create
      description: Whose password a reset link sets.
      tags:
      - password-reset
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LinkTokenRequest'
        required: true
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ResetOffer'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/resource-groups/:
    get:
      operationId: resource_groups_list
      description: Pools of slots, shared by the whole site.
      tags:
      - resource-groups
      security:
      - tokenAuth: []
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
      - tokenAuth: []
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
      - tokenAuth: []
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
    delete:
      operationId: resource_groups_destroy
      description: Pools of slots, shared by the whole site.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - resource-groups
      security:
      - tokenAuth: []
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
  /api/v1/session/:
    get:
      operationId: session_retrieve
      description: Who is signed in. Also sets the CSRF cookie, which every write
        must echo.
      tags:
      - session
      security:
      - tokenAuth: []
      - cookieAuth: []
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
      - tokenAuth: []
      - cookieAuth: []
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
      description: Sign out. This does nothing to an API token.
      tags:
      - session
      security:
      - tokenAuth: []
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
  /api/v1/session/oidc/:
    post:
      operationId: session_oidc_create
      description: Begin to sign in with OpenID Connect.
      tags:
      - session
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ProviderSignInRequest'
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Redirect'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/site-invitations/:
    get:
      operationId: site_invitations_list
      description: Every invitation that has not been accepted, also those into a
        workspace.
      tags:
      - site-invitations
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/Invitation'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    post:
      operationId: site_invitations_create
      description: Invite someone to have an account, in no workspace.
      tags:
      - site-invitations
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewSiteInvitationRequest'
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/IssuedInvitation'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/site-invitations/{id}/:
    delete:
      operationId: site_invitations_destroy
      description: Every invitation that has not been accepted, also those into a
        workspace.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - site-invitations
      security:
      - tokenAuth: []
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
  /api/v1/time-zones/:
    get:
      operationId: time_zones_retrieve
      description: The names that a time zone may have.
      tags:
      - time-zones
      security:
      - tokenAuth: []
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
  /api/v1/tokens/:
    get:
      operationId: tokens_list
      description: Your own API tokens. A site admin may revoke anyone's.
      tags:
      - tokens
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/Token'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    post:
      operationId: tokens_create
      description: Make a token that acts as you.
      tags:
      - tokens
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewTokenRequest'
        required: true
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/IssuedToken'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/tokens/{id}/:
    delete:
      operationId: tokens_destroy
      description: Your own API tokens. A site admin may revoke anyone's.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - tokens
      security:
      - tokenAuth: []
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
  /api/v1/users/:
    get:
      operationId: users_list
      description: The site's users, without services.
      tags:
      - users
      security:
      - tokenAuth: []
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
      description: The site's users, without services.
      tags:
      - users
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/UserRequest'
        required: true
      security:
      - tokenAuth: []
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
  /api/v1/users/{id}/:
    patch:
      operationId: users_partial_update
      description: Deactivate or reactivate a user, and grant or take site admin.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - users
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedStandingRequest'
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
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
  /api/v1/users/{id}/reset-link/:
    post:
      operationId: users_reset_link_create
      description: Make a link that sets the user's password once. It replaces any
        earlier one.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - users
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ResetLink'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/webhook-runs/:
    post:
      operationId: webhook_runs_create
      description: Start the token's workflow. A repeated key gets 200, and the run
        that it started.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: A repeat starts nothing new.
      tags:
      - webhook-runs
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewWebhookRunRequest'
      security:
      - webhookAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WebhookRun'
          description: ''
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WebhookRun'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/webhook-runs/{id}/:
    get:
      operationId: webhook_runs_retrieve
      description: The state of a run that this token started.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - webhook-runs
      security:
      - webhookAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WebhookRun'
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
      - tokenAuth: []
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
      - tokenAuth: []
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
      - tokenAuth: []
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
      - tokenAuth: []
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
  /api/v1/workspaces/{workspace_id}/actions/:
    post:
      operationId: actions_create
      description: Act, and say what was touched and left, as it was before.
      parameters:
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - actions
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ActionRequest'
        required: true
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ActionPlan'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/actions/preview/:
    post:
      operationId: actions_preview_create
      description: What an action would touch, and what it would leave.
      parameters:
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - actions
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ActionRequest'
        required: true
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ActionPlan'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/alert-rules/:
    get:
      operationId: alert_rules_list
      description: Rules for every node of the workspace, beside those in the workflows'
        files.
      parameters:
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - alert-rules
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/WorkspaceRule'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    post:
      operationId: alert_rules_create
      description: Rules for every node of the workspace, beside those in the workflows'
        files.
      parameters:
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - alert-rules
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/WorkspaceRuleRequest'
        required: true
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WorkspaceRule'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/alert-rules/{id}/:
    patch:
      operationId: alert_rules_partial_update
      description: Rules for every node of the workspace, beside those in the workflows'
        files.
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
      - alert-rules
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedWorkspaceRuleRequest'
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WorkspaceRule'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    delete:
      operationId: alert_rules_destroy
      description: Rules for every node of the workspace, beside those in the workflows'
        files.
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
      - alert-rules
      security:
      - tokenAuth: []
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
  /api/v1/workspaces/{workspace_id}/alerts/:
    get:
      operationId: alerts_list
      description: What needed a person in the last 90 days, the newest first.
      parameters:
      - in: query
        name: event
        schema:
          enum:
          - failure
          - timeout
          - slow
          - recovery
          - deadline
          - missing_upstream
          - no_worker
          - check
          type: string
          x-spec-enum-id: 9b05c43f2d8e3ecc
          minLength: 1
        description: |-
          * `failure` - failure
          * `timeout` - timeout
          * `slow` - slow
          * `recovery` - recovery
          * `deadline` - deadline
          * `missing_upstream` - missing_upstream
          * `no_worker` - no_worker
          * `check` - check
      - in: query
        name: instance
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
        description: Those that it is the subject or the cause of.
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
        name: only
        schema:
          enum:
          - unread
          - ongoing
          - mine
          - undelivered
          type: string
          x-spec-enum-id: 135e853e6ffb9e70
          minLength: 1
        description: |-
          `mine` are addressed to the caller as an owner.

          * `unread` - unread
          * `ongoing` - ongoing
          * `mine` - mine
          * `undelivered` - undelivered
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - alerts
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedAlertList'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/alerts/{id}/:
    get:
      operationId: alerts_retrieve
      description: What needed a person in the last 90 days, the newest first.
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
      - alerts
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Alert'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/alerts/read/:
    post:
      operationId: alerts_read_create
      description: Mark the alerts so far as read, for the caller alone.
      parameters:
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - alerts
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AlertsReadRequest'
      security:
      - tokenAuth: []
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
      - tokenAuth: []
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
  /api/v1/workspaces/{workspace_id}/attempts/{id}/log/download/:
    get:
      operationId: attempts_log_download_retrieve
      description: An attempt's log as a file.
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
      - attempts
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            text/plain:
              schema:
                type: string
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/audit/:
    get:
      operationId: audit_list
      description: Changes and sign-ins, newest first.
      parameters:
      - in: query
        name: drafts
        schema:
          type:
          - boolean
          - 'null'
        description: False leaves out the saves of drafts.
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
          minLength: 1
          maxLength: 200
        description: Words, each of which must be in some column.
      - in: query
        name: since
        schema:
          type: string
          format: date-time
      - in: query
        name: until
        schema:
          type: string
          format: date-time
      - in: query
        name: username
        schema:
          type: string
          minLength: 1
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - audit
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedAuditEntryList'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/audit/export/:
    get:
      operationId: audit_export_retrieve
      description: All that match as CSV.
      parameters:
      - in: query
        name: drafts
        schema:
          type:
          - boolean
          - 'null'
        description: False leaves out the saves of drafts.
      - in: query
        name: search
        schema:
          type: string
          minLength: 1
          maxLength: 200
        description: Words, each of which must be in some column.
      - in: query
        name: since
        schema:
          type: string
          format: date-time
      - in: query
        name: until
        schema:
          type: string
          format: date-time
      - in: query
        name: username
        schema:
          type: string
          minLength: 1
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - audit
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            text/csv:
              schema:
                type: string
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
      - tokenAuth: []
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
      description: Start a backfill of workflows or nodes.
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
      - tokenAuth: []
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
      - tokenAuth: []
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
  /api/v1/workspaces/{workspace_id}/backfills/{id}/cancel/:
    post:
      operationId: backfills_cancel_create
      description: Stop what has started, and drop what has not.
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
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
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
  /api/v1/workspaces/{workspace_id}/backfills/{id}/pause/:
    post:
      operationId: backfills_pause_create
      description: Start nothing more. What is running goes on to its end.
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
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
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
  /api/v1/workspaces/{workspace_id}/backfills/{id}/resume/:
    post:
      operationId: backfills_resume_create
      description: End a pause; or else, go on past the failures that halted it.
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
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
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
      - tokenAuth: []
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
  /api/v1/workspaces/{workspace_id}/calendar-grid/:
    get:
      operationId: calendar_grid_retrieve
      description: Every day of a year.
      parameters:
      - in: query
        name: calendar
        schema:
          type: string
          minLength: 1
        description: A calendar's name, or a code such as CN or US-NY.
        required: true
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      - in: query
        name: year
        schema:
          type: integer
          maximum: 2999
          minimum: 1900
        required: true
      tags:
      - calendar-grid
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CalendarYear'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/calendars/:
    get:
      operationId: calendars_list
      description: Working days for schedules. A change takes effect at once on the
        published nodes.
      parameters:
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - calendars
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/Calendar'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    post:
      operationId: calendars_create
      description: Working days for schedules. A change takes effect at once on the
        published nodes.
      parameters:
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - calendars
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CalendarRequest'
        required: true
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Calendar'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/calendars/{id}/:
    patch:
      operationId: calendars_partial_update
      description: Working days for schedules. A change takes effect at once on the
        published nodes.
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
      - calendars
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedCalendarRequest'
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Calendar'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    delete:
      operationId: calendars_destroy
      description: Working days for schedules. A change takes effect at once on the
        published nodes.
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
      - calendars
      security:
      - tokenAuth: []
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
  /api/v1/workspaces/{workspace_id}/calendars/{id}/preview/:
    post:
      operationId: calendars_preview_create
      description: What these changes would do to the published nodes.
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
      - calendars
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CalendarRequest'
        required: true
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CalendarPreview'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/calendars/in-use/:
    get:
      operationId: calendars_in_use_list
      description: The calendars and countries that published nodes use.
      parameters:
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - calendars
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/CalendarUse'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/channels/:
    get:
      operationId: channels_list
      description: Where alerts are sent. A URL is encrypted, and never returned.
      parameters:
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - channels
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/Channel'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    post:
      operationId: channels_create
      description: Where alerts are sent. A URL is encrypted, and never returned.
      parameters:
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - channels
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ChannelRequest'
        required: true
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Channel'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/channels/{id}/:
    patch:
      operationId: channels_partial_update
      description: Where alerts are sent. A URL is encrypted, and never returned.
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
      - channels
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedChannelRequest'
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Channel'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    delete:
      operationId: channels_destroy
      description: Where alerts are sent. A URL is encrypted, and never returned.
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
      - channels
      security:
      - tokenAuth: []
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
  /api/v1/workspaces/{workspace_id}/channels/{id}/test/:
    post:
      operationId: channels_test_create
      description: Send a message from the web server, and wait for the answer.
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
      - channels
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ChannelTest'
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
      description: The databases, files and services that nodes use. A URL is encrypted,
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
      - tokenAuth: []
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
      description: The databases, files and services that nodes use. A URL is encrypted,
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
      - tokenAuth: []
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
      description: The databases, files and services that nodes use. A URL is encrypted,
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
      - tokenAuth: []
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
      description: The databases, files and services that nodes use. A URL is encrypted,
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
      - tokenAuth: []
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
  /api/v1/workspaces/{workspace_id}/connections/{id}/test/:
    post:
      operationId: connections_test_create
      description: Connect from the web server, and ask something trivial.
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
              $ref: '#/components/schemas/ConnectionTestRequest'
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ConnectionTest'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/deadlines/:
    get:
      operationId: deadlines_retrieve
      description: Scheduled instances' deadlines, each with its latest prediction
        and critical path.
      parameters:
      - in: query
        name: data_date
        schema:
          type: string
          format: date
      - in: query
        name: instance
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 500
          minimum: 1
          default: 100
      - in: query
        name: offset
        schema:
          type: integer
          maximum: 1000000000
          minimum: 0
          default: 0
      - in: query
        name: status
        schema:
          enum:
          - missed
          - at_risk
          - unknown
          - safe
          - met
          type: string
          x-spec-enum-id: 8653f32bde99f2eb
          minLength: 1
        description: |-
          * `missed` - missed
          * `at_risk` - at_risk
          * `unknown` - unknown
          * `safe` - safe
          * `met` - met
      - in: query
        name: when
        schema:
          enum:
          - current
          - past
          - all
          type: string
          x-spec-enum-id: 010007b6e7b446c6
          default: all
          minLength: 1
        description: |-
          `current`: still open or due today, the worst first. `past`: the latest first.

          * `current` - current
          * `past` - past
          * `all` - all
      - in: query
        name: workflow
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - deadlines
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Deadlines'
          description: ''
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
        description: Without it, no instances.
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
      - tokenAuth: []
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
  /api/v1/workspaces/{workspace_id}/instance-grid/:
    get:
      operationId: instance_grid_list
      description: A page of nodes, each with its instances' states on at most 62
        data dates.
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
        name: data_date_from
        schema:
          type: string
          format: date
        required: true
      - in: query
        name: data_date_to
        schema:
          type: string
          format: date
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
      - in: query
        name: search
        schema:
          type: string
          minLength: 1
        description: Part of the node's name.
      - in: query
        name: workflow
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - instance-grid
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedGridRowList'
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
      description: Instances, but not those of test runs.
      parameters:
      - in: query
        name: backfill
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
      - in: query
        name: count_up_to
        schema:
          type: integer
          maximum: 1000000000
          minimum: 1
        description: Stop counting at this many, which is much quicker where millions
          match.
      - in: query
        name: data_date
        schema:
          type: string
          format: date
      - in: query
        name: data_date_from
        schema:
          type: string
          format: date
      - in: query
        name: data_date_to
        schema:
          type: string
          format: date
      - in: query
        name: due
        schema:
          type:
          - boolean
          - 'null'
        description: Whether its time has come. A backfill's always has.
      - in: query
        name: kind
        schema:
          enum:
          - scheduled
          - backfill
          - manual
          - test
          type: string
          x-spec-enum-id: 4f8d481ffdf47f4a
          minLength: 1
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
          maximum: 9007199254740992
          minimum: 1
          format: int64
      - name: offset
        required: false
        in: query
        description: The initial index from which to return the results.
        schema:
          type: integer
      - in: query
        name: ordering
        schema:
          enum:
          - scheduled_at
          - -scheduled_at
          type: string
          x-spec-enum-id: 38d44da2e1829128
          default: -scheduled_at
          minLength: 1
        description: |-
          * `scheduled_at` - scheduled_at
          * `-scheduled_at` - -scheduled_at
      - in: query
        name: owner
        schema:
          type: string
          minLength: 1
      - in: query
        name: reason
        schema:
          type: array
          items:
            enum:
            - expired
            - branch
            - off_day
            - configured
            - left_out
            - not_arrived
            - no_failure
            - error
            - timeout
            - stopped
            - lost
            - marked
            type: string
            description: |-
              * `expired` - expired
              * `branch` - branch
              * `off_day` - off_day
              * `configured` - configured
              * `left_out` - left_out
              * `not_arrived` - not_arrived
              * `no_failure` - no_failure
              * `error` - error
              * `timeout` - timeout
              * `stopped` - stopped
              * `lost` - lost
              * `marked` - marked
            x-spec-enum-id: e9c26ce54e782d4f
      - in: query
        name: scheduled_from
        schema:
          type: string
          format: date-time
        description: In the workspace's zone, unless it has an offset.
      - in: query
        name: scheduled_to
        schema:
          type: string
          format: date-time
      - in: query
        name: search
        schema:
          type: string
          minLength: 1
        description: Part of the node's name.
      - in: query
        name: state
        schema:
          type: array
          items:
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
      - in: query
        name: touched_by
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
        description: The `id` that `actions/` answered with.
      - in: query
        name: wait
        schema:
          type: array
          items:
            enum:
            - upstream
            - time
            - retry
            - look
            - turn
            - slot
            - worker
            type: string
            description: |-
              * `upstream` - upstream
              * `time` - time
              * `retry` - retry
              * `look` - look
              * `turn` - turn
              * `slot` - slot
              * `worker` - worker
            x-spec-enum-id: 182851e5abb3f571
      - in: query
        name: workflow
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - instances
      security:
      - tokenAuth: []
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
      - tokenAuth: []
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
  /api/v1/workspaces/{workspace_id}/instances/{id}/graph/:
    get:
      operationId: instances_graph_retrieve
      description: The instances around this one, with a card for each node and date.
      parameters:
      - in: query
        name: grow
        schema:
          type: array
          items:
            type: string
            minLength: 1
            pattern: ^(up|down)(:[0-9.-]{1,60})?$
          maxItems: 100
        description: 'Steps, in order: `up:KEY` or `down:KEY` for one card, `up` or
          `down` for all.'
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
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Neighbourhood'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/instances/{id}/measurements/:
    get:
      operationId: instances_measurements_retrieve
      description: What a check's instance measured.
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
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Measured'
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
      - tokenAuth: []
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
      - tokenAuth: []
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
  /api/v1/workspaces/{workspace_id}/instances/{id}/rounds/:
    get:
      operationId: instances_rounds_list
      description: A loop's rounds in order, each with the instances of its body.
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
      - in: query
        name: state
        schema:
          enum:
          - waiting
          - queued
          - running
          - succeeded
          - failed
          - dry_run
          - frozen
          type: string
          x-spec-enum-id: cd52648119535992
          minLength: 1
        description: |-
          * `waiting` - waiting
          * `queued` - queued
          * `running` - running
          * `succeeded` - succeeded
          * `failed` - failed
          * `dry_run` - dry_run
          * `frozen` - frozen
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - instances
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedRoundList'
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
      - tokenAuth: []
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
  /api/v1/workspaces/{workspace_id}/instances/counts/:
    get:
      operationId: instances_counts_retrieve
      description: How many instances of each state the filter matches.
      parameters:
      - in: query
        name: backfill
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
      - in: query
        name: count_up_to
        schema:
          type: integer
          maximum: 1000000000
          minimum: 1
        description: Stop counting at this many, which is much quicker where millions
          match.
      - in: query
        name: data_date
        schema:
          type: string
          format: date
      - in: query
        name: data_date_from
        schema:
          type: string
          format: date
      - in: query
        name: data_date_to
        schema:
          type: string
          format: date
      - in: query
        name: due
        schema:
          type:
          - boolean
          - 'null'
        description: Whether its time has come. A backfill's always has.
      - in: query
        name: kind
        schema:
          enum:
          - scheduled
          - backfill
          - manual
          - test
          type: string
          x-spec-enum-id: 4f8d481ffdf47f4a
          minLength: 1
        description: |-
          * `scheduled` - scheduled
          * `backfill` - backfill
          * `manual` - manual
          * `test` - test
      - in: query
        name: node
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
      - in: query
        name: owner
        schema:
          type: string
          minLength: 1
      - in: query
        name: reason
        schema:
          type: array
          items:
            enum:
            - expired
            - branch
            - off_day
            - configured
            - left_out
            - not_arrived
            - no_failure
            - error
            - timeout
            - stopped
            - lost
            - marked
            type: string
            description: |-
              * `expired` - expired
              * `branch` - branch
              * `off_day` - off_day
              * `configured` - configured
              * `left_out` - left_out
              * `not_arrived` - not_arrived
              * `no_failure` - no_failure
              * `error` - error
              * `timeout` - timeout
              * `stopped` - stopped
              * `lost` - lost
              * `marked` - marked
            x-spec-enum-id: e9c26ce54e782d4f
      - in: query
        name: scheduled_from
        schema:
          type: string
          format: date-time
        description: In the workspace's zone, unless it has an offset.
      - in: query
        name: scheduled_to
        schema:
          type: string
          format: date-time
      - in: query
        name: search
        schema:
          type: string
          minLength: 1
        description: Part of the node's name.
      - in: query
        name: state
        schema:
          type: array
          items:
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
      - in: query
        name: touched_by
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
        description: The `id` that `actions/` answered with.
      - in: query
        name: wait
        schema:
          type: array
          items:
            enum:
            - upstream
            - time
            - retry
            - look
            - turn
            - slot
            - worker
            type: string
            description: |-
              * `upstream` - upstream
              * `time` - time
              * `retry` - retry
              * `look` - look
              * `turn` - turn
              * `slot` - slot
              * `worker` - worker
            x-spec-enum-id: 182851e5abb3f571
      - in: query
        name: workflow
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - instances
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Progress'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/instances/export/:
    get:
      operationId: instances_export_retrieve
      description: All that the filter matches as CSV, oldest first.
      parameters:
      - in: query
        name: backfill
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
      - in: query
        name: data_date
        schema:
          type: string
          format: date
      - in: query
        name: data_date_from
        schema:
          type: string
          format: date
      - in: query
        name: data_date_to
        schema:
          type: string
          format: date
      - in: query
        name: due
        schema:
          type:
          - boolean
          - 'null'
        description: Whether its time has come. A backfill's always has.
      - in: query
        name: kind
        schema:
          enum:
          - scheduled
          - backfill
          - manual
          - test
          type: string
          x-spec-enum-id: 4f8d481ffdf47f4a
          minLength: 1
        description: |-
          * `scheduled` - scheduled
          * `backfill` - backfill
          * `manual` - manual
          * `test` - test
      - in: query
        name: node
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
      - in: query
        name: owner
        schema:
          type: string
          minLength: 1
      - in: query
        name: reason
        schema:
          type: array
          items:
            enum:
            - expired
            - branch
            - off_day
            - configured
            - left_out
            - not_arrived
            - no_failure
            - error
            - timeout
            - stopped
            - lost
            - marked
            type: string
            description: |-
              * `expired` - expired
              * `branch` - branch
              * `off_day` - off_day
              * `configured` - configured
              * `left_out` - left_out
              * `not_arrived` - not_arrived
              * `no_failure` - no_failure
              * `error` - error
              * `timeout` - timeout
              * `stopped` - stopped
              * `lost` - lost
              * `marked` - marked
            x-spec-enum-id: e9c26ce54e782d4f
      - in: query
        name: scheduled_from
        schema:
          type: string
          format: date-time
        description: In the workspace's zone, unless it has an offset.
      - in: query
        name: scheduled_to
        schema:
          type: string
          format: date-time
      - in: query
        name: search
        schema:
          type: string
          minLength: 1
        description: Part of the node's name.
      - in: query
        name: state
        schema:
          type: array
          items:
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
      - in: query
        name: touched_by
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
        description: The `id` that `actions/` answered with.
      - in: query
        name: wait
        schema:
          type: array
          items:
            enum:
            - upstream
            - time
            - retry
            - look
            - turn
            - slot
            - worker
            type: string
            description: |-
              * `upstream` - upstream
              * `time` - time
              * `retry` - retry
              * `look` - look
              * `turn` - turn
              * `slot` - slot
              * `worker` - worker
            x-spec-enum-id: 182851e5abb3f571
      - in: query
        name: workflow
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - instances
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            text/csv:
              schema:
                type: string
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/invitations/:
    get:
      operationId: invitations_list
      description: The workspace's invitations that have not been accepted.
      parameters:
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - invitations
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/Invitation'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    post:
      operationId: invitations_create
      description: Invite someone into the workspace.
      parameters:
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - invitations
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewInvitationRequest'
        required: true
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/IssuedInvitation'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/invitations/{id}/:
    delete:
      operationId: invitations_destroy
      description: The workspace's invitations that have not been accepted.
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
      - invitations
      security:
      - tokenAuth: []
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
      - tokenAuth: []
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
      description: The workspace's users and groups, and their roles.
      parameters:
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - members
      security:
      - tokenAuth: []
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
      description: The workspace's users and groups, and their roles.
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
      - tokenAuth: []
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
      description: The workspace's users and groups, and their roles.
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
      - tokenAuth: []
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
      description: The workspace's users and groups, and their roles.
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
      - tokenAuth: []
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
      - tokenAuth: []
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
  /api/v1/workspaces/{workspace_id}/nodes/{id}/:
    get:
      operationId: nodes_retrieve
      description: The workspace's published nodes.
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
      - nodes
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Node'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/nodes/{id}/measurements/:
    get:
      operationId: nodes_measurements_retrieve
      description: What a check measured in its latest cycle.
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
      - nodes
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Measured'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/nodes/{id}/mode/:
    post:
      operationId: nodes_mode_create
      description: Freeze a published node or make it a dry run, until this is taken
        back.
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
      - nodes
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NodeModeRequest'
        required: true
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Node'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/nodes/{id}/mode/preview/:
    post:
      operationId: nodes_mode_preview_create
      description: What a change of mode would touch.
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
      - nodes
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NodeModeRequest'
        required: true
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NodeModePreview'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/overview/:
    get:
      operationId: overview_retrieve
      description: Today's scheduled work.
      parameters:
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - overview
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Overview'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/owners/:
    get:
      operationId: owners_retrieve
      description: The owners that published nodes name.
      parameters:
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - owners
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Owners'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/resource-groups/:
    get:
      operationId: usable_resource_groups_list
      description: The resource groups that this workspace may use.
      parameters:
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - resource-groups
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/UsableGroup'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/reviews/:
    get:
      operationId: reviews_list
      description: Newest first.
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
        name: pending
        schema:
          type: boolean
        description: Only those that await a decision.
      - in: query
        name: workflow
        schema:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - reviews
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedReviewList'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/reviews/{id}/:
    get:
      operationId: reviews_retrieve
      description: One request, with its difference from the version that it was to
        replace.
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
      - reviews
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReviewDetail'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/reviews/{id}/approve/:
    post:
      operationId: reviews_approve_create
      description: Publish exactly what was asked for.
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
      - reviews
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ApprovalRequest'
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Review'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/reviews/{id}/preview/:
    post:
      operationId: reviews_preview_create
      description: What approving it now would do.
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
      - reviews
      security:
      - tokenAuth: []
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
  /api/v1/workspaces/{workspace_id}/reviews/{id}/reject/:
    post:
      operationId: reviews_reject_create
      description: Requests to publish.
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
      - reviews
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RejectionRequest'
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Review'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/reviews/{id}/withdraw/:
    post:
      operationId: reviews_withdraw_create
      description: Requests to publish.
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
      - reviews
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Review'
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
      - tokenAuth: []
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
  /api/v1/workspaces/{workspace_id}/secrets/:
    get:
      operationId: secrets_list
      description: What nodes read as `${secret.NAME}`. A value is stored encrypted,
        and never returned.
      parameters:
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - secrets
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/Secret'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    post:
      operationId: secrets_create
      description: What nodes read as `${secret.NAME}`. A value is stored encrypted,
        and never returned.
      parameters:
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - secrets
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SecretRequest'
        required: true
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Secret'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/secrets/{id}/:
    patch:
      operationId: secrets_partial_update
      description: What nodes read as `${secret.NAME}`. A value is stored encrypted,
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
      - secrets
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedSecretRequest'
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Secret'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    delete:
      operationId: secrets_destroy
      description: What nodes read as `${secret.NAME}`. A value is stored encrypted,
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
      - secrets
      security:
      - tokenAuth: []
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
  /api/v1/workspaces/{workspace_id}/service-tokens/:
    get:
      operationId: service_tokens_list
      description: The API tokens of the workspace's services.
      parameters:
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - service-tokens
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/Token'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    post:
      operationId: service_tokens_create
      description: Make a token that acts as a service.
      parameters:
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - service-tokens
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewServiceTokenRequest'
        required: true
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/IssuedToken'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/service-tokens/{id}/:
    delete:
      operationId: service_tokens_destroy
      description: The API tokens of the workspace's services.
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
      - service-tokens
      security:
      - tokenAuth: []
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
  /api/v1/workspaces/{workspace_id}/services/:
    get:
      operationId: services_list
      description: Accounts for programs. A service has roles in this workspace alone,
        and never signs in.
      parameters:
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - services
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/Service'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    post:
      operationId: services_create
      description: Accounts for programs. A service has roles in this workspace alone,
        and never signs in.
      parameters:
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - services
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewServiceRequest'
        required: true
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Service'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/services/{id}/:
    patch:
      operationId: services_partial_update
      description: Accounts for programs. A service has roles in this workspace alone,
        and never signs in.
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
      - services
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedServiceRolesRequest'
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Service'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    delete:
      operationId: services_destroy
      description: Remove a service, and revoke its tokens.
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
      - services
      security:
      - tokenAuth: []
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
  /api/v1/workspaces/{workspace_id}/shared-nodes/:
    get:
      operationId: shared_nodes_list
      description: The nodes that other workspaces share with this one.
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
      - shared-nodes
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedSharedNodeList'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/shares/:
    get:
      operationId: shares_list
      description: The nodes that this workspace shares, and with whom.
      parameters:
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - shares
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/Share'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/shares/{id}/:
    put:
      operationId: shares_update
      description: Say which workspaces may depend on a node and see its state.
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
      - shares
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ShareRequest'
        required: true
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Share'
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
      - tokenAuth: []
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
      - tokenAuth: []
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
      - tokenAuth: []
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
      - tokenAuth: []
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
  /api/v1/workspaces/{workspace_id}/test-runs/peek/:
    post:
      operationId: test_runs_peek_create
      description: Have a worker read a file's first rows. They become the `sample`
        of the one instance.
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
              $ref: '#/components/schemas/PeekRequest'
        required: true
      security:
      - tokenAuth: []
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
      - tokenAuth: []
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
      - tokenAuth: []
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
      - tokenAuth: []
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
      - tokenAuth: []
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
  /api/v1/workspaces/{workspace_id}/webhooks/:
    get:
      operationId: webhooks_list
      description: Each has a token that starts one manual workflow, through `/webhook-runs/`.
      parameters:
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - webhooks
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/Webhook'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    post:
      operationId: webhooks_create
      description: Make a webhook and its token.
      parameters:
      - in: path
        name: workspace_id
        schema:
          type: integer
        required: true
      tags:
      - webhooks
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewWebhookRequest'
        required: true
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/IssuedWebhook'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/webhooks/{id}/:
    delete:
      operationId: webhooks_destroy
      description: Each has a token that starts one manual workflow, through `/webhook-runs/`.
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
      - webhooks
      security:
      - tokenAuth: []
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
      - tokenAuth: []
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
      - tokenAuth: []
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
      - tokenAuth: []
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
      - tokenAuth: []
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
      - tokenAuth: []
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
      - tokenAuth: []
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
      - tokenAuth: []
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
      - tokenAuth: []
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
      - tokenAuth: []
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
      - tokenAuth: []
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
      - tokenAuth: []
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
      - tokenAuth: []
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
      description: |-
        Make the next version, wholly or not at all. It takes effect at once.

        Where review is required, this makes a request instead, and answers 202.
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
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Version'
          description: ''
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Review'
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
      - tokenAuth: []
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
      - tokenAuth: []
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
      - tokenAuth: []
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
      - tokenAuth: []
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
  /api/v1/workspaces/{workspace_id}/workflows/check/:
    post:
      operationId: workflows_check_together
      description: Check documents, of new workflows too, as if published together.
        Saves nothing.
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
              $ref: '#/components/schemas/DocumentsRequest'
        required: true
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/CheckedDocument'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/workflows/convert/:
    post:
      operationId: workflows_convert_create
      description: Make drafts of DataWorks exports, all or none. A name that is taken
        gets a number.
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
              $ref: '#/components/schemas/ConvertRequest'
        required: true
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Conversion'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workspaces/{workspace_id}/workflows/convert/preview/:
    post:
      operationId: workflows_convert_preview_create
      description: Report what DataWorks exports would become in this workspace. Makes
        nothing.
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
              $ref: '#/components/schemas/ExportsRequest'
        required: true
      security:
      - tokenAuth: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Conversion'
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
      - tokenAuth: []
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
    ActionFilterRequest:
      type: object
      description: As for the list of instances.
      properties:
        workflow:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
        node:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
        search:
          type: string
          minLength: 1
          description: Part of the node's name.
        owner:
          type: string
          minLength: 1
        backfill:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
        touched_by:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
          description: The `id` that `actions/` answered with.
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
        data_date:
          type: string
          format: date
        data_date_from:
          type: string
          format: date
        data_date_to:
          type: string
          format: date
        scheduled_from:
          type: string
          format: date-time
          description: In the workspace's zone, unless it has an offset.
        scheduled_to:
          type: string
          format: date-time
        state:
          type: array
          items:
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
          type: array
          items:
            enum:
            - expired
            - branch
            - off_day
            - configured
            - left_out
            - not_arrived
            - no_failure
            - error
            - timeout
            - stopped
            - lost
            - marked
            type: string
            description: |-
              * `expired` - expired
              * `branch` - branch
              * `off_day` - off_day
              * `configured` - configured
              * `left_out` - left_out
              * `not_arrived` - not_arrived
              * `no_failure` - no_failure
              * `error` - error
              * `timeout` - timeout
              * `stopped` - stopped
              * `lost` - lost
              * `marked` - marked
            x-spec-enum-id: e9c26ce54e782d4f
        wait:
          type: array
          items:
            enum:
            - upstream
            - time
            - retry
            - look
            - turn
            - slot
            - worker
            type: string
            description: |-
              * `upstream` - upstream
              * `time` - time
              * `retry` - retry
              * `look` - look
              * `turn` - turn
              * `slot` - slot
              * `worker` - worker
            x-spec-enum-id: 182851e5abb3f571
        due:
          type:
          - boolean
          - 'null'
          description: Whether its time has come. A backfill's always has.
    ActionPlan:
      type: object
      properties:
        id:
          type:
          - integer
          - 'null'
          description: Null in a preview.
        touched:
          type: array
          items:
            $ref: '#/components/schemas/PlannedInstance'
        following:
          type: array
          items:
            $ref: '#/components/schemas/PlannedInstance'
          description: 'Below a rerun and not started: they wait for it.'
        left:
          type: array
          items:
            $ref: '#/components/schemas/PlannedInstance'
        hidden_count:
          type: integer
          description: Left, in workspaces that you cannot see.
        past_count:
          type: integer
          description: Those to which `past` applies.
        questions:
          type: array
          items:
            $ref: '#/components/schemas/MarkQuestion'
        notes:
          type: array
          items:
            type: string
      required:
      - following
      - hidden_count
      - id
      - left
      - notes
      - past_count
      - questions
      - touched
    ActionRecord:
      type: object
      properties:
        action:
          type: string
        user:
          type:
          - string
          - 'null'
        at:
          type: string
          format: date-time
        details:
          type: object
          additionalProperties: {}
      required:
      - action
      - at
      - details
      - user
    ActionRequest:
      type: object
      description: For a request in which a mistyped key, if it were ignored, would
        change what is done.
      properties:
        action:
          enum:
          - rerun
          - mark_succeeded
          - stop
          - freeze
          - unfreeze
          - release
          - release_clock
          - set_priority
          type: string
          description: |-
            * `rerun` - rerun
            * `mark_succeeded` - mark_succeeded
            * `stop` - stop
            * `freeze` - freeze
            * `unfreeze` - unfreeze
            * `release` - release
            * `release_clock` - release_clock
            * `set_priority` - set_priority
          x-spec-enum-id: 33b571896f5c49c3
        instances:
          type: array
          items:
            type: integer
            maximum: 9007199254740992
            minimum: 1
            format: int64
          maxItems: 10000
        filter:
          $ref: '#/components/schemas/ActionFilterRequest'
        seen:
          type: array
          items:
            type: array
            items:
              type: integer
              maximum: 9007199254740992
              minimum: 1
              format: int64
            maxItems: 2
            minItems: 2
          description: The `[id, revision]` of each that the preview would touch.
            Nothing else is.
          maxItems: 10000
        downstream:
          type: boolean
          description: For `rerun`.
        later_cycles:
          type: boolean
          description: 'With `downstream`: also follow previous-cycle edges.'
        outputs:
          type: object
          additionalProperties:
            type: object
            additionalProperties:
              type: string
          description: For `mark_succeeded`, by node id.
        branches:
          type: object
          additionalProperties:
            type: array
            items:
              type: string
          description: For `mark_succeeded`, by node id.
        past:
          enum:
          - run
          - expire
          type: string
          x-spec-enum-id: 2dec084458f8e8cf
          description: |-
            For `unfreeze`. The default is `run`.

            * `run` - run
            * `expire` - expire
        dependencies:
          type: array
          items:
            type: integer
            maximum: 9007199254740992
            minimum: 1
            format: int64
          description: For `release`. Without any, all that are unmet.
          maxItems: 10000
        priority:
          type:
          - integer
          - 'null'
          maximum: 1000000
          minimum: -1000000
          description: For `set_priority`. Null goes back to the node's.
      required:
      - action
    Alert:
      type: object
      properties:
        id:
          type: integer
        event:
          enum:
          - failure
          - timeout
          - slow
          - recovery
          - deadline
          - missing_upstream
          - no_worker
          - check
          type: string
          description: |-
            * `failure` - failure
            * `timeout` - timeout
            * `slow` - slow
            * `recovery` - recovery
            * `deadline` - deadline
            * `missing_upstream` - missing_upstream
            * `no_worker` - no_worker
            * `check` - check
          x-spec-enum-id: 9b05c43f2d8e3ecc
        title:
          type: string
        text:
          type: string
        instance_id:
          type: integer
        parts:
          type: array
          items:
            $ref: '#/components/schemas/AlertPart'
          description: The cause, and then what came of it.
        blocks:
          type: string
          description: What waited for it when it was raised.
        log_tail:
          type: string
        repeats:
          type: integer
          description: How many more like it there have been.
        created_at:
          type: string
          format: date-time
        told_at:
          type: string
          format: date-time
          description: When its last part was added.
        last_at:
          type: string
          format: date-time
          description: When it last repeated.
        ongoing:
          type: boolean
        resolved_at:
          type:
          - string
          - 'null'
          format: date-time
        unread:
          type: boolean
          readOnly: true
        deliveries:
          type: array
          items:
            $ref: '#/components/schemas/AlertDelivery'
      required:
      - blocks
      - created_at
      - deliveries
      - event
      - id
      - instance_id
      - last_at
      - log_tail
      - ongoing
      - parts
      - repeats
      - resolved_at
      - text
      - title
      - told_at
      - unread
    AlertAddress:
      type: object
      description: For a request in which a mistyped key, if it were ignored, would
        change what is done.
      properties:
        email:
          oneOf:
          - type: string
            format: email
            maxLength: 254
          - type: string
            maxLength: 0
      required:
      - email
    AlertAddressRequest:
      type: object
      description: For a request in which a mistyped key, if it were ignored, would
        change what is done.
      properties:
        email:
          oneOf:
          - type: string
            format: email
            maxLength: 254
          - type: string
            maxLength: 0
      required:
      - email
    AlertDelivery:
      type: object
      properties:
        to:
          type: string
          description: A channel's name, or `owner`.
        owner:
          type: string
        state:
          enum:
          - pending
          - sent
          - given_up
          - app_only
          type: string
          description: |-
            * `pending` - pending
            * `sent` - sent
            * `given_up` - given_up
            * `app_only` - app_only
          x-spec-enum-id: 29dbaba301951e20
        problem:
          type: string
        tries:
          type: integer
        next_at:
          type:
          - string
          - 'null'
          format: date-time
        sent_at:
          type:
          - string
          - 'null'
          format: date-time
      required:
      - next_at
      - owner
      - problem
      - sent_at
      - state
      - to
      - tries
    AlertPart:
      type: object
      properties:
        event:
          enum:
          - failure
          - timeout
          - slow
          - recovery
          - deadline
          - missing_upstream
          - no_worker
          - check
          type: string
          description: |-
            * `failure` - failure
            * `timeout` - timeout
            * `slow` - slow
            * `recovery` - recovery
            * `deadline` - deadline
            * `missing_upstream` - missing_upstream
            * `no_worker` - no_worker
            * `check` - check
          x-spec-enum-id: 9b05c43f2d8e3ecc
        title:
          type: string
        text:
          type: string
        instance_id:
          type: integer
      required:
      - event
      - instance_id
      - text
      - title
    AlertsReadRequest:
      type: object
      properties:
        until:
          type: string
          format: date-time
          description: 'The newest `told_at` seen. Default: now.'
    ApprovalRequest:
      type: object
      properties:
        comment:
          type: string
          maxLength: 2000
        unfrozen:
          enum:
          - run
          - expire
          type: string
          x-spec-enum-id: 2dec084458f8e8cf
          description: |-
            In place of the author's choice.

            * `run` - run
            * `expire` - expire
    Attempt:
      type: object
      properties:
        id:
          type: integer
        number:
          type: integer
          description: 0 for a sensor's latest look that found nothing.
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
          - not_arrived
          - no_failure
          - error
          - timeout
          - stopped
          - lost
          - marked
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
            * `not_arrived` - not_arrived
            * `no_failure` - no_failure
            * `error` - error
            * `timeout` - timeout
            * `stopped` - stopped
            * `lost` - lost
            * `marked` - marked
          x-spec-enum-id: e9c26ce54e782d4f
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
        report:
          oneOf:
          - $ref: '#/components/schemas/Report'
          - type: 'null'
          description: A report node's mail.
      required:
      - code
      - finished_at
      - id
      - message
      - number
      - parameters
      - queued_at
      - reason
      - report
      - sample
      - started_at
      - state
      - version
      - worker
    AuditEntry:
      type: object
      properties:
        id:
          type: integer
        at:
          type: string
          format: date-time
        username:
          type: string
          description: Empty for a command on the server.
        token:
          type: string
          description: The name of the API token that was used.
        address:
          type: string
        workspace:
          type:
          - string
          - 'null'
        action:
          type: string
        target:
          type: string
        before:
          type:
          - object
          - 'null'
          additionalProperties: {}
        after:
          type:
          - object
          - 'null'
          additionalProperties: {}
      required:
      - action
      - address
      - after
      - at
      - before
      - id
      - target
      - token
      - username
      - workspace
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
          description: With those that are still to be planned.
        id:
          type: integer
        status:
          enum:
          - running
          - paused
          - halted
          - blocked
          - failed
          - succeeded
          - cancelled
          type: string
          x-spec-enum-id: 5c075c73ddcb240c
          description: |-
            `halted`: it stopped at a failed date. `blocked`: what is left is frozen.

            * `running` - running
            * `paused` - paused
            * `halted` - halted
            * `blocked` - blocked
            * `failed` - failed
            * `succeeded` - succeeded
            * `cancelled` - cancelled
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
        ranges:
          type: array
          items:
            $ref: '#/components/schemas/DateRange'
        hour_from:
          type: integer
        hour_to:
          type: integer
        newest_first:
          type: boolean
        parallel_dates:
          type:
          - integer
          - 'null'
        stop_on_failure:
          type: boolean
        parameters:
          type: object
          additionalProperties:
            type: string
        created_by:
          type:
          - string
          - 'null'
        webhook:
          type:
          - string
          - 'null'
          description: The one that started it.
        created_at:
          type: string
          format: date-time
        planning:
          type: boolean
          description: Some dates have no instances yet.
      required:
      - counts
      - created_at
      - created_by
      - data_date_from
      - data_date_to
      - hour_from
      - hour_to
      - id
      - newest_first
      - parallel_dates
      - parameters
      - planning
      - ranges
      - status
      - stop_on_failure
      - total
      - webhook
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
          description: With those that are still to be planned.
        id:
          type: integer
        status:
          enum:
          - running
          - paused
          - halted
          - blocked
          - failed
          - succeeded
          - cancelled
          type: string
          x-spec-enum-id: 5c075c73ddcb240c
          description: |-
            `halted`: it stopped at a failed date. `blocked`: what is left is frozen.

            * `running` - running
            * `paused` - paused
            * `halted` - halted
            * `blocked` - blocked
            * `failed` - failed
            * `succeeded` - succeeded
            * `cancelled` - cancelled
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
        ranges:
          type: array
          items:
            $ref: '#/components/schemas/DateRange'
        hour_from:
          type: integer
        hour_to:
          type: integer
        newest_first:
          type: boolean
        parallel_dates:
          type:
          - integer
          - 'null'
        stop_on_failure:
          type: boolean
        parameters:
          type: object
          additionalProperties:
            type: string
        created_by:
          type:
          - string
          - 'null'
        webhook:
          type:
          - string
          - 'null'
          description: The one that started it.
        created_at:
          type: string
          format: date-time
        planning:
          type: boolean
          description: Some dates have no instances yet.
        dates:
          type: array
          items:
            $ref: '#/components/schemas/BackfillDate'
          description: All of them, oldest first.
      required:
      - counts
      - created_at
      - created_by
      - data_date_from
      - data_date_to
      - dates
      - hour_from
      - hour_to
      - id
      - newest_first
      - parallel_dates
      - parameters
      - planning
      - ranges
      - status
      - stop_on_failure
      - total
      - webhook
      - workflows
    BackfillPreview:
      type: object
      properties:
        future_date_count:
          type: integer
          description: Dates whose day has not come.
        missing_inputs:
          type: array
          items:
            $ref: '#/components/schemas/UnrecordedInput'
          description: These fail their nodes on those dates, unless a value is given.
        calendar_gaps:
          type: array
          items:
            type: string
          description: Years of these whose holidays are not all known.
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
        between_count:
          type: integer
          description: Nodes that only keep the order.
        downstream:
          type: array
          items:
            $ref: '#/components/schemas/NodeBelow'
          description: The nodes below the chosen ones, nearest first.
        undecided:
          type: array
          items:
            $ref: '#/components/schemas/Undecided'
        has_reports:
          type: boolean
          description: Whether `send_reports` matters.
        chained:
          type: boolean
          description: Dates wait for the day before.
        parameters:
          type: object
          additionalProperties:
            type: string
          description: Those that the nodes and their workflows declare.
        unread_parameters:
          type: array
          items:
            type: string
          description: Those given that none of its nodes reads.
        estimated_seconds:
          type:
          - number
          - 'null'
          format: double
        unmeasured_count:
          type: integer
          description: Nodes with no run to estimate from.
        failed:
          type: array
          items:
            $ref: '#/components/schemas/Instance'
          description: The first failed scheduled instances, which a backfill does
            not mend.
        failed_count:
          type: integer
      required:
      - between_count
      - calendar_gaps
      - chained
      - date_count
      - downstream
      - estimated_seconds
      - failed
      - failed_count
      - future_date_count
      - has_reports
      - instance_count
      - left_out
      - missing_inputs
      - nodes
      - parameters
      - scheduled_date_from
      - scheduled_date_to
      - undecided
      - unmeasured_count
      - unread_parameters
    BranchDecision:
      type: object
      properties:
        message:
          type: string
        instance:
          oneOf:
          - $ref: '#/components/schemas/Instance'
          - type: 'null'
        conditions:
          type: string
      required:
      - conditions
      - instance
      - message
    Calendar:
      type: object
      description: For a request in which a mistyped key, if it were ignored, would
        change what is done.
      properties:
        id:
          type: integer
          readOnly: true
        name:
          type: string
        country:
          type: string
          description: Such as CN or US-NY.
          maxLength: 64
        weekend:
          type:
          - array
          - 'null'
          items:
            type: string
            enum:
            - mon
            - tue
            - wed
            - thu
            - fri
            - sat
            - sun
          description: Null leaves it to the country, or else is Saturday and Sunday.
          maxItems: 6
        days_off:
          type: string
          description: A date or a range on each line, with a name if it has one.
        working_days:
          type: string
          description: A date or a range on each line, with a name if it has one.
      required:
      - id
      - name
    CalendarDay:
      type: object
      properties:
        date:
          type: string
          format: date
        kind:
          enum:
          - working
          - weekend
          - holiday
          - make_up
          - day_off
          - extra
          type: string
          x-spec-enum-id: 65fc5d4536da0d39
          description: |-
            `day_off` and `extra` are the workspace's own dates.

            * `working` - working
            * `weekend` - weekend
            * `holiday` - holiday
            * `make_up` - make_up
            * `day_off` - day_off
            * `extra` - extra
        working:
          type: boolean
        name:
          type: string
      required:
      - date
      - kind
      - name
      - working
    CalendarEffect:
      type: object
      properties:
        nodes:
          type: array
          items:
            type: string
        gained:
          type: array
          items:
            type: string
            format: date
          description: They will run.
        lost:
          type: array
          items:
            type: string
            format: date
          description: They become off days.
      required:
      - gained
      - lost
      - nodes
    CalendarPreview:
      type: object
      properties:
        effects:
          type: array
          items:
            $ref: '#/components/schemas/CalendarEffect'
          description: Scheduled dates, for a year.
        overdue_count:
          type: integer
          description: Today's instances that are due at once.
        days_off:
          type: string
          description: As it was read.
        working_days:
          type: string
          description: As it was read.
      required:
      - days_off
      - effects
      - overdue_count
      - working_days
    CalendarRequest:
      type: object
      description: For a request in which a mistyped key, if it were ignored, would
        change what is done.
      properties:
        name:
          type: string
          minLength: 1
        country:
          type: string
          description: Such as CN or US-NY.
          maxLength: 64
        weekend:
          type:
          - array
          - 'null'
          items:
            type: string
            enum:
            - mon
            - tue
            - wed
            - thu
            - fri
            - sat
            - sun
          description: Null leaves it to the country, or else is Saturday and Sunday.
          maxItems: 6
        days_off:
          type: string
          description: A date or a range on each line, with a name if it has one.
        working_days:
          type: string
          description: A date or a range on each line, with a name if it has one.
        seen:
          type: object
          additionalProperties: {}
          writeOnly: true
          description: Refuse with 409 unless these keys still have these values.
      required:
      - name
    CalendarUse:
      type: object
      properties:
        name:
          type: string
        nodes:
          type: array
          items:
            type: string
        gap:
          type:
          - string
          - 'null'
          description: Set if the holidays of the coming weeks are not all known.
      required:
      - gap
      - name
      - nodes
    CalendarYear:
      type: object
      properties:
        days:
          type: array
          items:
            $ref: '#/components/schemas/CalendarDay'
        gap:
          type:
          - string
          - 'null'
          description: Set if its holidays are not all known.
      required:
      - days
      - gap
    CardEdge:
      type: object
      properties:
        upstream:
          type: string
        downstream:
          type: string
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
    Channel:
      type: object
      description: For a request in which a mistyped key, if it were ignored, would
        change what is done.
      properties:
        id:
          type: integer
          readOnly: true
        name:
          type: string
        service:
          enum:
          - email
          - slack
          - teams
          - dingtalk
          - feishu
          - webhook
          type: string
          description: |-
            * `email` - email
            * `slack` - slack
            * `teams` - teams
            * `dingtalk` - dingtalk
            * `feishu` - feishu
            * `webhook` - webhook
          x-spec-enum-id: 0dcc6e5687be8189
          readOnly: true
        mails_owners:
          type: boolean
          readOnly: true
        sent_at:
          type:
          - string
          - 'null'
          format: date-time
          readOnly: true
        failing_since:
          type:
          - string
          - 'null'
          format: date-time
          readOnly: true
        problem:
          type:
          - string
          - 'null'
          readOnly: true
        pending_count:
          type: integer
          readOnly: true
          default: 0
      required:
      - failing_since
      - id
      - mails_owners
      - name
      - pending_count
      - problem
      - sent_at
      - service
    ChannelRequest:
      type: object
      description: For a request in which a mistyped key, if it were ignored, would
        change what is done.
      properties:
        name:
          type: string
          minLength: 1
        url:
          type: string
          writeOnly: true
          minLength: 1
          description: A bot's or webhook's https URL as its service shows it, or
            an Apprise URL.
          maxLength: 10000
      required:
      - name
      - url
    ChannelTest:
      type: object
      properties:
        error:
          type:
          - string
          - 'null'
          readOnly: true
          description: Null if it works.
      required:
      - error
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
    CheckedDocument:
      type: object
      properties:
        workflow:
          type: string
        problems:
          type: array
          items:
            $ref: '#/components/schemas/Problem'
        upstream_workflows:
          type: array
          items:
            type: string
          description: Those among the documents that it depends on.
      required:
      - problems
      - upstream_workflows
      - workflow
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
          - copy
          - report
          - sensor
          - http
          - check
          - for_each
          - do_while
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
            * `copy` - copy
            * `report` - report
            * `sensor` - sensor
            * `http` - http
            * `check` - check
            * `for_each` - for_each
            * `do_while` - do_while
          x-spec-enum-id: 596d2a89744fc945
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
        commit:
          type: string
          description: Refuse unless the repository's ref still stands at this commit.
          maxLength: 64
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
    ConfirmationRequest:
      type: object
      properties:
        current_password:
          type: string
          writeOnly: true
          minLength: 1
          maxLength: 1000
      required:
      - current_password
    Connection:
      type: object
      description: For a request in which a mistyped key, if it were ignored, would
        change what is done.
      properties:
        id:
          type: integer
          readOnly: true
        name:
          type: string
        dialect:
          type: string
          readOnly: true
        kind:
          enum:
          - database
          - files
          - mail
          - http
          - git
          type: string
          description: |-
            * `database` - database
            * `files` - files
            * `mail` - mail
            * `http` - http
            * `git` - git
          x-spec-enum-id: a32ced7641ea0287
          readOnly: true
        has_development_value:
          type: boolean
          readOnly: true
      required:
      - dialect
      - has_development_value
      - id
      - kind
      - name
    ConnectionRequest:
      type: object
      description: For a request in which a mistyped key, if it were ignored, would
        change what is done.
      properties:
        name:
          type: string
          minLength: 1
        url:
          type: string
          writeOnly: true
          minLength: 1
          description: A database's SQLAlchemy URL, or a file, sftp, s3, smtp, http
            or git+https one.
          maxLength: 10000
        development_url:
          type:
          - string
          - 'null'
          writeOnly: true
          minLength: 1
          description: For test runs. Null takes it away.
          maxLength: 10000
      required:
      - name
      - url
    ConnectionTest:
      type: object
      properties:
        error:
          type:
          - string
          - 'null'
          readOnly: true
          description: Null if it works.
      required:
      - error
    ConnectionTestRequest:
      type: object
      properties:
        development:
          type: boolean
          writeOnly: true
    Containment:
      type: object
      properties:
        contained:
          type:
          - boolean
          - 'null'
          description: Null with no live worker.
      required:
      - contained
    Conversion:
      type: object
      properties:
        workflows:
          type: array
          items:
            $ref: '#/components/schemas/ConvertedWorkflow'
        left_out:
          type: array
          items:
            $ref: '#/components/schemas/Unconverted'
      required:
      - left_out
      - workflows
    ConversionNote:
      type: object
      properties:
        message:
          type: string
        nodes:
          type: array
          items:
            type: string
      required:
      - message
      - nodes
    ConvertRequest:
      type: object
      properties:
        files:
          type: array
          items:
            type: string
            format: binary
          description: 'FlowSpec exports: JSON, YAML or zip.'
        folder:
          type: string
          maxLength: 300
      required:
      - files
    ConvertedNode:
      type: object
      properties:
        name:
          type: string
        was:
          type: string
          description: Its task type in DataWorks.
        type:
          type: string
        mode:
          type: string
      required:
      - mode
      - name
      - type
      - was
    ConvertedWorkflow:
      type: object
      properties:
        name:
          type: string
        source:
          type: string
          description: The file that it came from.
        converted:
          type: array
          items:
            $ref: '#/components/schemas/ConvertedNode'
        approximated:
          type: array
          items:
            $ref: '#/components/schemas/ConversionNote'
        needs_person:
          type: array
          items:
            $ref: '#/components/schemas/ConversionNote'
      required:
      - approximated
      - converted
      - name
      - needs_person
      - source
    Country:
      type: object
      properties:
        code:
          type: string
        name:
          type: string
      required:
      - code
      - name
    CronRequest:
      type: object
      properties:
        cron:
          type: string
          minLength: 1
          maxLength: 1000
      required:
      - cron
    DateRange:
      type: object
      description: For a request in which a mistyped key, if it were ignored, would
        change what is done.
      properties:
        data_date_from:
          type: string
          format: date
        data_date_to:
          type: string
          format: date
      required:
      - data_date_from
      - data_date_to
    DateRangeRequest:
      type: object
      description: For a request in which a mistyped key, if it were ignored, would
        change what is done.
      properties:
        data_date_from:
          type: string
          format: date
        data_date_to:
          type: string
          format: date
      required:
      - data_date_from
      - data_date_to
    DayProgress:
      type: object
      properties:
        total:
          type: integer
        done_by_now:
          type: integer
          description: At this time of its day.
        done_by_hour:
          type: array
          items:
            type: integer
          description: At each full hour so far, from midnight.
      required:
      - done_by_hour
      - done_by_now
      - total
    DeadlineCause:
      type: object
      properties:
        kind:
          enum:
          - failed
          - frozen
          - missing
          - no_slots
          - slow
          - not_arrived
          - retried
          - slot
          - late_start
          - tight
          type: string
          description: |-
            * `failed` - failed
            * `frozen` - frozen
            * `missing` - missing
            * `no_slots` - no_slots
            * `slow` - slow
            * `not_arrived` - not_arrived
            * `retried` - retried
            * `slot` - slot
            * `late_start` - late_start
            * `tight` - tight
          x-spec-enum-id: ab1261eb07414593
        name:
          type:
          - string
          - 'null'
          description: Null if you cannot see the node.
        instance_id:
          type:
          - integer
          - 'null'
        workspace_id:
          type:
          - integer
          - 'null'
      required:
      - instance_id
      - kind
      - name
      - workspace_id
    Deadlines:
      type: object
      properties:
        count:
          type: integer
        counts:
          type: object
          additionalProperties:
            type: integer
          description: By status, whichever `status` is asked for.
        scheduler_alive:
          type: boolean
          description: Without one, predictions stand still.
        results:
          type: array
          items:
            $ref: '#/components/schemas/InstanceDeadline'
      required:
      - count
      - counts
      - results
      - scheduler_alive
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
    DocumentsRequest:
      type: object
      properties:
        documents:
          type: array
          items:
            type: object
            additionalProperties: true
          maxItems: 1000
          minItems: 1
      required:
      - documents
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
    ExportsRequest:
      type: object
      properties:
        files:
          type: array
          items:
            type: string
            format: binary
          description: 'FlowSpec exports: JSON, YAML or zip.'
      required:
      - files
    Failure:
      type: object
      properties:
        instance:
          $ref: '#/components/schemas/Instance'
        blocked_count:
          type: integer
        message:
          type: string
        remedy:
          enum:
          - rerun
          - mark_succeeded
          type: string
          description: |-
            * `rerun` - rerun
            * `mark_succeeded` - mark_succeeded
          x-spec-enum-id: 19bbcd679ca5a2cd
      required:
      - blocked_count
      - instance
      - message
      - remedy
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
          - no_failure
          - null
          type:
          - string
          - 'null'
          description: |-
            * `branch` - branch
            * `off_day` - off_day
            * `configured` - configured
            * `no_failure` - no_failure
          x-spec-enum-id: b921b11145654509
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
          - window
          - empty_window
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
            * `window` - window
            * `empty_window` - empty_window
          x-spec-enum-id: 50210a925dbf81a8
        explanation:
          type: string
        times:
          type: array
          items:
            type: string
        left_out:
          type: array
          items:
            type: string
          description: Times in a window at which the upstream did not exist.
      required:
      - branches
      - explanation
      - left_out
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
        window:
          type:
          - string
          - 'null'
          description: In a few words.
      required:
      - branch
      - downstream
      - previous_cycle
      - upstream
      - window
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
          - copy
          - report
          - sensor
          - http
          - check
          - for_each
          - do_while
          type: string
          description: |-
            * `shell` - shell
            * `python` - python
            * `sql` - sql
            * `assignment` - assignment
            * `branch` - branch
            * `merge` - merge
            * `virtual` - virtual
            * `copy` - copy
            * `report` - report
            * `sensor` - sensor
            * `http` - http
            * `check` - check
            * `for_each` - for_each
            * `do_while` - do_while
          x-spec-enum-id: 596d2a89744fc945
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
          type:
          - integer
          - 'null'
          description: Null if you cannot see it.
        workspace:
          type: string
        owner:
          type: string
        continue_when:
          type:
          - string
          - 'null'
          description: Of a merge.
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
        external:
          type: boolean
          description: An upstream in another workflow.
      required:
      - branches
      - continue_when
      - external
      - id
      - mode
      - name
      - owner
      - position
      - schedule_summary
      - type
      - workflow
      - workflow_id
      - workspace
      - workspace_id
    GridCell:
      type: object
      properties:
        data_date:
          type: string
          format: date
        counts:
          type: object
          additionalProperties:
            type: integer
          description: By state.
        instance_id:
          type: integer
          description: Of the cell's first instance.
        reason:
          enum:
          - expired
          - branch
          - off_day
          - configured
          - left_out
          - not_arrived
          - no_failure
          - error
          - timeout
          - stopped
          - lost
          - marked
          - null
          type:
          - string
          - 'null'
          x-spec-enum-id: e9c26ce54e782d4f
          description: |-
            If it has only one.

            * `expired` - expired
            * `branch` - branch
            * `off_day` - off_day
            * `configured` - configured
            * `left_out` - left_out
            * `not_arrived` - not_arrived
            * `no_failure` - no_failure
            * `error` - error
            * `timeout` - timeout
            * `stopped` - stopped
            * `lost` - lost
            * `marked` - marked
      required:
      - counts
      - data_date
      - instance_id
      - reason
    GridRow:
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
          - copy
          - report
          - sensor
          - http
          - check
          - for_each
          - do_while
          type: string
          description: |-
            * `shell` - shell
            * `python` - python
            * `sql` - sql
            * `assignment` - assignment
            * `branch` - branch
            * `merge` - merge
            * `virtual` - virtual
            * `copy` - copy
            * `report` - report
            * `sensor` - sensor
            * `http` - http
            * `check` - check
            * `for_each` - for_each
            * `do_while` - do_while
          x-spec-enum-id: 596d2a89744fc945
        workflow:
          type: string
        cells:
          type: array
          items:
            $ref: '#/components/schemas/GridCell'
      required:
      - cells
      - id
      - name
      - type
      - workflow
    Group:
      type: object
      properties:
        id:
          type: integer
          readOnly: true
        name:
          type: string
          maxLength: 150
        users:
          type: array
          items:
            type: string
            maxLength: 150
          maxItems: 5000
      required:
      - id
      - name
    GroupRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 150
        users:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 150
          maxItems: 5000
        seen:
          type: object
          additionalProperties: {}
          writeOnly: true
          description: Refuse with 409 unless these keys still have these values.
      required:
      - name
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
          - copy
          - report
          - sensor
          - http
          - check
          - for_each
          - do_while
          type: string
          description: |-
            * `shell` - shell
            * `python` - python
            * `sql` - sql
            * `assignment` - assignment
            * `branch` - branch
            * `merge` - merge
            * `virtual` - virtual
            * `copy` - copy
            * `report` - report
            * `sensor` - sensor
            * `http` - http
            * `check` - check
            * `for_each` - for_each
            * `do_while` - do_while
          x-spec-enum-id: 596d2a89744fc945
        owner:
          type: string
        workspace_id:
          type: integer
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
          - not_arrived
          - no_failure
          - error
          - timeout
          - stopped
          - lost
          - marked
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
            * `not_arrived` - not_arrived
            * `no_failure` - no_failure
            * `error` - error
            * `timeout` - timeout
            * `stopped` - stopped
            * `lost` - lost
            * `marked` - marked
          x-spec-enum-id: e9c26ce54e782d4f
        wait:
          enum:
          - upstream
          - time
          - retry
          - look
          - turn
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
            * `look` - look
            * `turn` - turn
            * `slot` - slot
            * `worker` - worker
          x-spec-enum-id: 182851e5abb3f571
        progress:
          type:
          - string
          - 'null'
          description: Such as "3 of 10 rounds".
        branches:
          type:
          - array
          - 'null'
          items:
            type: string
          description: The branches that it chose.
        attempt_count:
          type: integer
        queued_at:
          type:
          - string
          - 'null'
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
      - owner
      - progress
      - queued_at
      - reason
      - revision
      - scheduled_at
      - started_at
      - state
      - timezone
      - wait
      - workflow
      - workflow_id
      - workspace_id
    InstanceCard:
      type: object
      properties:
        key:
          type: string
        instances:
          type: array
          items:
            $ref: '#/components/schemas/Instance'
        hidden_states:
          type: array
          items:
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
          description: In place of the instances, in a workspace that you cannot see.
        branches:
          type: array
          items:
            type: string
        more_upstream:
          type: boolean
        more_downstream:
          type: boolean
      required:
      - branches
      - hidden_states
      - instances
      - key
      - more_downstream
      - more_upstream
    InstanceDeadline:
      type: object
      properties:
        instance:
          $ref: '#/components/schemas/Instance'
        status:
          enum:
          - missed
          - at_risk
          - unknown
          - safe
          - met
          type: string
          description: |-
            * `missed` - missed
            * `at_risk` - at_risk
            * `unknown` - unknown
            * `safe` - safe
            * `met` - met
          x-spec-enum-id: 8653f32bde99f2eb
        due_at:
          type: string
          format: date-time
        margin_seconds:
          type: number
          format: double
        finished:
          type: boolean
        finish:
          type:
          - string
          - 'null'
          format: date-time
          description: Real or predicted. Null without history, or while blocked.
        slack_seconds:
          type:
          - number
          - 'null'
          format: double
          description: Negative if it is late.
        warned_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When it was first at risk.
        explanation:
          type: string
        cause:
          oneOf:
          - $ref: '#/components/schemas/DeadlineCause'
          - type: 'null'
        critical_path:
          type: array
          items:
            $ref: '#/components/schemas/PathStep'
        omitted_steps:
          type: integer
          description: From the middle of a long path.
      required:
      - cause
      - critical_path
      - due_at
      - explanation
      - finish
      - finished
      - instance
      - margin_seconds
      - omitted_steps
      - slack_seconds
      - status
      - warned_at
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
          - copy
          - report
          - sensor
          - http
          - check
          - for_each
          - do_while
          type: string
          description: |-
            * `shell` - shell
            * `python` - python
            * `sql` - sql
            * `assignment` - assignment
            * `branch` - branch
            * `merge` - merge
            * `virtual` - virtual
            * `copy` - copy
            * `report` - report
            * `sensor` - sensor
            * `http` - http
            * `check` - check
            * `for_each` - for_each
            * `do_while` - do_while
          x-spec-enum-id: 596d2a89744fc945
        owner:
          type: string
        workspace_id:
          type: integer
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
          - not_arrived
          - no_failure
          - error
          - timeout
          - stopped
          - lost
          - marked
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
            * `not_arrived` - not_arrived
            * `no_failure` - no_failure
            * `error` - error
            * `timeout` - timeout
            * `stopped` - stopped
            * `lost` - lost
            * `marked` - marked
          x-spec-enum-id: e9c26ce54e782d4f
        wait:
          enum:
          - upstream
          - time
          - retry
          - look
          - turn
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
            * `look` - look
            * `turn` - turn
            * `slot` - slot
            * `worker` - worker
          x-spec-enum-id: 182851e5abb3f571
        progress:
          type:
          - string
          - 'null'
          description: Such as "3 of 10 rounds".
        branches:
          type:
          - array
          - 'null'
          items:
            type: string
          description: The branches that it chose.
        attempt_count:
          type: integer
        queued_at:
          type:
          - string
          - 'null'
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
        why:
          type: array
          items:
            $ref: '#/components/schemas/Cause'
        root_causes:
          type: array
          items:
            $ref: '#/components/schemas/RootCause'
          description: The ten most urgent.
        root_cause_count:
          type: integer
        slot_holders:
          type: array
          items:
            $ref: '#/components/schemas/Instance'
          description: The first 20 that you may see.
        slot_holder_count:
          type: integer
        decision:
          oneOf:
          - $ref: '#/components/schemas/BranchDecision'
          - type: 'null'
          description: Of a `branch` dry run.
        priority:
          type: integer
        loop_id:
          type:
          - integer
          - 'null'
          description: The loop that it is a part of.
        round:
          type:
          - string
          - 'null'
          description: That loop and its round, in words.
        outputs:
          type: object
          additionalProperties:
            type: string
        actions:
          type: array
          items:
            enum:
            - rerun
            - mark_succeeded
            - stop
            - freeze
            - unfreeze
            - release
            - release_clock
            - set_priority
            type: string
            description: |-
              * `rerun` - rerun
              * `mark_succeeded` - mark_succeeded
              * `stop` - stop
              * `freeze` - freeze
              * `unfreeze` - unfreeze
              * `release` - release
              * `release_clock` - release_clock
              * `set_priority` - set_priority
            x-spec-enum-id: 33b571896f5c49c3
        history:
          type: array
          items:
            $ref: '#/components/schemas/ActionRecord'
          description: The latest 100, oldest first.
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
      - decision
      - downstream_count
      - downstreams
      - finished_at
      - history
      - id
      - kind
      - loop_id
      - node
      - node_id
      - node_type
      - outputs
      - owner
      - priority
      - progress
      - queued_at
      - reason
      - revision
      - root_cause_count
      - root_causes
      - round
      - scheduled_at
      - slot_holder_count
      - slot_holders
      - started_at
      - state
      - timezone
      - upstream_count
      - upstreams
      - wait
      - why
      - workflow
      - workflow_id
      - workspace_id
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
          - no_failure
          - null
          type:
          - string
          - 'null'
          description: |-
            * `branch` - branch
            * `off_day` - off_day
            * `configured` - configured
            * `no_failure` - no_failure
          x-spec-enum-id: b921b11145654509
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
        does:
          type: array
          items:
            type: string
          description: In sentences.
      required:
      - chosen
      - does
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
        timezone:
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
      - timezone
    Invitation:
      type: object
      properties:
        id:
          type: integer
        note:
          type: string
        workspace:
          type:
          - string
          - 'null'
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
        created_by:
          type: string
        expires_at:
          type: string
          format: date-time
        usable:
          type: boolean
          readOnly: true
          description: False once it has expired, or its maker is no longer an admin.
      required:
      - created_by
      - expires_at
      - id
      - note
      - roles
      - usable
      - workspace
    IssuedInvitation:
      type: object
      properties:
        id:
          type: integer
        note:
          type: string
        workspace:
          type:
          - string
          - 'null'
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
        created_by:
          type: string
        expires_at:
          type: string
          format: date-time
        usable:
          type: boolean
          readOnly: true
          description: False once it has expired, or its maker is no longer an admin.
        token:
          type: string
          description: The link is `/invitation#` and this. Given only once.
      required:
      - created_by
      - expires_at
      - id
      - note
      - roles
      - token
      - usable
      - workspace
    IssuedToken:
      type: object
      properties:
        id:
          type: integer
        name:
          type: string
        username:
          type: string
        created_at:
          type: string
          format: date-time
        expires_at:
          type: string
          format: date-time
        last_used_at:
          type:
          - string
          - 'null'
          format: date-time
        expired:
          type: boolean
          readOnly: true
        token:
          type: string
          description: Given only once.
      required:
      - created_at
      - expired
      - expires_at
      - id
      - last_used_at
      - name
      - token
      - username
    IssuedWebhook:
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
        parameters:
          type: array
          items:
            type: string
        problem:
          type:
          - string
          - 'null'
          description: Why it cannot start a run now.
        created_by:
          type: string
        created_at:
          type: string
          format: date-time
        last_run_at:
          type:
          - string
          - 'null'
          format: date-time
        token:
          type: string
          description: Given only once.
      required:
      - created_at
      - created_by
      - id
      - last_run_at
      - name
      - parameters
      - problem
      - token
      - workflow
      - workflow_id
    Joined:
      type: object
      properties:
        workspace_id:
          type:
          - integer
          - 'null'
      required:
      - workspace_id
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
          - not_arrived
          - no_failure
          - error
          - timeout
          - stopped
          - lost
          - marked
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
            * `not_arrived` - not_arrived
            * `no_failure` - no_failure
            * `error` - error
            * `timeout` - timeout
            * `stopped` - stopped
            * `lost` - lost
            * `marked` - marked
          x-spec-enum-id: e9c26ce54e782d4f
        previous_cycle:
          type: boolean
        need:
          enum:
          - all
          - any
          - latest
          - unplanned
          - null
          type:
          - string
          - 'null'
          x-spec-enum-id: c717cf9adadbee2e
          description: |-
            Set if it lies in a window.

            * `all` - all
            * `any` - any
            * `latest` - latest
            * `unplanned` - unplanned
        met:
          type: boolean
          description: It is no longer waited for.
        released:
          type: boolean
      required:
      - id
      - instance_id
      - met
      - need
      - node
      - previous_cycle
      - reason
      - released
      - scheduled_at
      - state
      - workspace_id
    LinkTokenRequest:
      type: object
      properties:
        token:
          type: string
          minLength: 1
          maxLength: 200
      required:
      - token
    ListedVersion:
      type: object
      properties:
        number:
          type: integer
        commit:
          type: string
          description: What its repository is pinned to, if it has one.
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
        approved_by:
          type:
          - string
          - 'null'
          readOnly: true
      required:
      - approved_by
      - changes
      - commit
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
        purged:
          type: boolean
          description: It is older than the workspace keeps logs.
      required:
      - finished
      - more
      - next_offset
      - purged
      - text
    MarkQuestion:
      type: object
      properties:
        node_id:
          type: integer
        node:
          type: string
        outputs:
          type: array
          items:
            type: string
        required_outputs:
          type: array
          items:
            type: string
        branches:
          type: array
          items:
            type: string
      required:
      - branches
      - node
      - node_id
      - outputs
      - required_outputs
    Measured:
      type: object
      properties:
        attempt:
          type:
          - integer
          - 'null'
          description: The number of the latest attempt that measured anything.
        rules:
          type: array
          items:
            $ref: '#/components/schemas/MeasuredRule'
      required:
      - attempt
      - rules
    MeasuredRule:
      type: object
      properties:
        instance_id:
          type: integer
        data_date:
          type: string
          format: date
        scheduled_at:
          type: string
        timezone:
          type: string
        value:
          type:
          - number
          - 'null'
          format: double
          description: Null if it could not be measured.
        low:
          type:
          - number
          - 'null'
          format: double
          description: The least that would have passed.
        high:
          type:
          - number
          - 'null'
          format: double
          description: The most that would have passed.
        passed:
          type: boolean
        blocking:
          type: boolean
        message:
          type: string
        rule:
          type: string
        history:
          type: array
          items:
            $ref: '#/components/schemas/Measurement'
          description: Up to 60 cycles, oldest first. The last is this one.
      required:
      - blocking
      - data_date
      - high
      - history
      - instance_id
      - low
      - message
      - passed
      - rule
      - scheduled_at
      - timezone
      - value
    Measurement:
      type: object
      properties:
        instance_id:
          type: integer
        data_date:
          type: string
          format: date
        scheduled_at:
          type: string
        timezone:
          type: string
        value:
          type:
          - number
          - 'null'
          format: double
          description: Null if it could not be measured.
        low:
          type:
          - number
          - 'null'
          format: double
          description: The least that would have passed.
        high:
          type:
          - number
          - 'null'
          format: double
          description: The most that would have passed.
        passed:
          type: boolean
        blocking:
          type: boolean
        message:
          type: string
      required:
      - blocking
      - data_date
      - high
      - instance_id
      - low
      - message
      - passed
      - scheduled_at
      - timezone
      - value
    Member:
      type: object
      description: Either `username` or `group` is set.
      properties:
        id:
          type: integer
          readOnly: true
        username:
          type:
          - string
          - 'null'
          maxLength: 150
        group:
          type:
          - string
          - 'null'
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
        is_active:
          type: boolean
          readOnly: true
        users:
          type: array
          items:
            type: string
          readOnly: true
          description: Of a group.
      required:
      - id
      - is_active
      - roles
      - users
    MemberRequest:
      type: object
      description: Either `username` or `group` is set.
      properties:
        username:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 150
        group:
          type:
          - string
          - 'null'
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
    Neighbourhood:
      type: object
      properties:
        cards:
          type: array
          items:
            $ref: '#/components/schemas/InstanceCard'
        edges:
          type: array
          items:
            $ref: '#/components/schemas/CardEdge'
        cut:
          type: boolean
          description: It stopped growing at 5,000 instances.
      required:
      - cards
      - cut
      - edges
    NewBackfillRequest:
      type: object
      description: For a request in which a mistyped key, if it were ignored, would
        change what is done.
      properties:
        data_date_from:
          type: string
          format: date
        data_date_to:
          type: string
          format: date
        workflows:
          type: array
          items:
            type: integer
            maximum: 9007199254740992
            minimum: 1
            format: int64
          description: Whole workflows.
          maxItems: 1000
        nodes:
          type: array
          items:
            type: integer
            maximum: 9007199254740992
            minimum: 1
            format: int64
          description: Nodes chosen by name.
          maxItems: 10000
        more_ranges:
          type: array
          items:
            $ref: '#/components/schemas/DateRangeRequest'
          maxItems: 100
        hour_from:
          type: integer
          maximum: 23
          minimum: 0
          description: The default is 0. It applies to minute and hour nodes.
        hour_to:
          type: integer
          maximum: 23
          minimum: 0
          description: The default is 23. It applies to minute and hour nodes.
        newest_first:
          type: boolean
        parallel_dates:
          type:
          - integer
          - 'null'
          maximum: 3660
          minimum: 1
          description: How many dates may run at a time. Without it all, or 1 with
            `stop_on_failure`.
        stop_on_failure:
          type: boolean
        send_reports:
          type: boolean
          description: Without it, scheduled report nodes only show their mail.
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
          description: By node id, for the preview's `undecided`.
        request_id:
          type: string
          minLength: 1
          description: A repeat with the same one makes nothing new.
          maxLength: 64
      required:
      - data_date_from
      - data_date_to
    NewInvitationRequest:
      type: object
      properties:
        note:
          type: string
          default: ''
          description: Who it is for.
          maxLength: 100
        days:
          type: integer
          maximum: 30
          minimum: 1
          default: 7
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
    NewServiceRequest:
      type: object
      properties:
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
        username:
          type: string
          minLength: 1
          pattern: ^[\w.@+-]+$
          maxLength: 150
      required:
      - roles
      - username
    NewServiceTokenRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 100
        days:
          type: integer
          maximum: 365
          minimum: 1
          default: 90
        service:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
      required:
      - name
      - service
    NewSiteInvitationRequest:
      type: object
      properties:
        note:
          type: string
          default: ''
          description: Who it is for.
          maxLength: 100
        days:
          type: integer
          maximum: 30
          minimum: 1
          default: 7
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
        send_reports:
          type: boolean
          description: Without it, report nodes only show their mail.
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
    NewTokenRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 100
        days:
          type: integer
          maximum: 365
          minimum: 1
          default: 90
      required:
      - name
    NewWebhookRequest:
      type: object
      description: For a request in which a mistyped key, if it were ignored, would
        change what is done.
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 64
        workflow:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
          description: A published workflow whose nodes are all manual.
      required:
      - name
      - workflow
    NewWebhookRunRequest:
      type: object
      description: For a request in which a mistyped key, if it were ignored, would
        change what is done.
      properties:
        parameters:
          type: object
          additionalProperties:
            type: string
        data_date:
          type: string
          format: date
          description: Without it, yesterday in the workflow's zone.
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
    NewcomerRequest:
      type: object
      properties:
        token:
          type: string
          minLength: 1
          maxLength: 200
        username:
          type: string
          minLength: 1
          pattern: ^[\w.@+-]+$
          maxLength: 150
        password:
          type: string
          writeOnly: true
          minLength: 1
          maxLength: 1000
      required:
      - password
      - token
      - username
    Node:
      type: object
      description: What one needs to know to depend on a node.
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
          - copy
          - report
          - sensor
          - http
          - check
          - for_each
          - do_while
          type: string
          description: |-
            * `shell` - shell
            * `python` - python
            * `sql` - sql
            * `assignment` - assignment
            * `branch` - branch
            * `merge` - merge
            * `virtual` - virtual
            * `copy` - copy
            * `report` - report
            * `sensor` - sensor
            * `http` - http
            * `check` - check
            * `for_each` - for_each
            * `do_while` - do_while
          x-spec-enum-id: 596d2a89744fc945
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
        owner:
          type: string
        manual:
          type: boolean
          readOnly: true
        timezone:
          type: string
          readOnly: true
        next_times:
          type: array
          items:
            type: string
          readOnly: true
          description: Empty while scheduling is off.
        version:
          type: integer
        mode:
          enum:
          - normal
          - dry_run
          - frozen
          type: string
          description: The mode that is in force.
          x-spec-enum-id: 41bf8e11d52d2685
          readOnly: true
        mode_override:
          enum:
          - frozen
          - dry_run
          - null
          type:
          - string
          - 'null'
          x-spec-enum-id: bebfcd149f108d57
          description: |-
            Set by an operator.

            * `frozen` - frozen
            * `dry_run` - dry_run
      required:
      - branches
      - id
      - manual
      - mode
      - mode_override
      - name
      - next_times
      - outputs
      - owner
      - reference
      - schedule_summary
      - timezone
      - type
      - version
      - workflow
      - workflow_id
    NodeBelow:
      type: object
      properties:
        id:
          type: integer
        node:
          type: string
        by_name_only:
          type: boolean
          description: 'It is manual, or has `rerun: never`.'
      required:
      - by_name_only
      - id
      - node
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
        sub_daily:
          type: boolean
        off_day_count:
          type: integer
        real_date_count:
          type: integer
          description: Dates that are no off days.
        off_day_cause:
          type: string
          description: For a single date, what in its calendar makes that an off day.
            Often empty.
        next_real_data_date:
          type:
          - string
          - 'null'
          format: date
        previous_real_data_date:
          type:
          - string
          - 'null'
          format: date
        real_data_dates:
          type:
          - array
          - 'null'
          items:
            type: string
            format: date
          description: If it has off days, the first 12 data dates that are none.
      required:
      - id
      - instance_count
      - mode
      - next_real_data_date
      - node
      - off_day_cause
      - off_day_count
      - previous_real_data_date
      - real_data_dates
      - real_date_count
      - sub_daily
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
          - copy
          - report
          - sensor
          - http
          - check
          - for_each
          - do_while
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
            * `copy` - copy
            * `report` - report
            * `sensor` - sensor
            * `http` - http
            * `check` - check
            * `for_each` - for_each
            * `do_while` - do_while
          x-spec-enum-id: 596d2a89744fc945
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
    NodeModePreview:
      type: object
      properties:
        mode:
          enum:
          - normal
          - dry_run
          - frozen
          type: string
          x-spec-enum-id: 41bf8e11d52d2685
          description: |-
            The mode that would be in force.

            * `normal` - normal
            * `dry_run` - dry_run
            * `frozen` - frozen
        instances:
          type: array
          items:
            $ref: '#/components/schemas/Instance'
          description: The first 200 that are decided again.
        instance_count:
          type: integer
        past_count:
          type: integer
        held_count:
          type: integer
          description: Frozen one by one. These stay frozen.
        running_count:
          type: integer
          description: These go on to their end.
      required:
      - held_count
      - instance_count
      - instances
      - mode
      - past_count
      - running_count
    NodeModeRequest:
      type: object
      properties:
        mode:
          enum:
          - frozen
          - dry_run
          - null
          type:
          - string
          - 'null'
          x-spec-enum-id: bebfcd149f108d57
          description: |-
            Null goes back to the published mode.

            * `frozen` - frozen
            * `dry_run` - dry_run
        past:
          enum:
          - run
          - expire
          type: string
          x-spec-enum-id: 2dec084458f8e8cf
          description: |-
            Needed if past instances are unfrozen.

            * `run` - run
            * `expire` - expire
      required:
      - mode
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
    Offer:
      type: object
      properties:
        workspace:
          type:
          - string
          - 'null'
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
        invited_by:
          type: string
      required:
      - invited_by
      - roles
      - workspace
    Overview:
      type: object
      properties:
        scheduled_date:
          type: string
          format: date
        day_start:
          type: string
          format: date-time
        day_end:
          type: string
          format: date-time
        now:
          type: string
          format: date-time
        scheduler_alive:
          type: boolean
        counts:
          type: object
          additionalProperties:
            type: integer
          description: By state.
        today:
          $ref: '#/components/schemas/DayProgress'
        yesterday:
          $ref: '#/components/schemas/DayProgress'
        resource_groups:
          type: array
          items:
            $ref: '#/components/schemas/Slots'
        slowest:
          type: array
          items:
            $ref: '#/components/schemas/SlowNode'
        failures:
          type: array
          items:
            $ref: '#/components/schemas/Failure'
          description: The 50 that block the most.
        failure_count:
          type: integer
      required:
      - counts
      - day_end
      - day_start
      - failure_count
      - failures
      - now
      - resource_groups
      - scheduled_date
      - scheduler_alive
      - slowest
      - today
      - yesterday
    Owners:
      type: object
      properties:
        results:
          type: array
          items:
            type: string
      required:
      - results
    PaginatedAlertList:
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
            $ref: '#/components/schemas/Alert'
    PaginatedAuditEntryList:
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
            $ref: '#/components/schemas/AuditEntry'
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
    PaginatedGridRowList:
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
            $ref: '#/components/schemas/GridRow'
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
    PaginatedReviewList:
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
            $ref: '#/components/schemas/Review'
    PaginatedRoundList:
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
            $ref: '#/components/schemas/Round'
    PaginatedSharedNodeList:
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
            $ref: '#/components/schemas/SharedNode'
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
    PasswordChangeRequest:
      type: object
      properties:
        current_password:
          type: string
          writeOnly: true
          minLength: 1
          maxLength: 1000
        password:
          type: string
          writeOnly: true
          minLength: 1
          maxLength: 1000
      required:
      - current_password
      - password
    PatchedCalendarRequest:
      type: object
      description: For a request in which a mistyped key, if it were ignored, would
        change what is done.
      properties:
        name:
          type: string
          minLength: 1
        country:
          type: string
          description: Such as CN or US-NY.
          maxLength: 64
        weekend:
          type:
          - array
          - 'null'
          items:
            type: string
            enum:
            - mon
            - tue
            - wed
            - thu
            - fri
            - sat
            - sun
          description: Null leaves it to the country, or else is Saturday and Sunday.
          maxItems: 6
        days_off:
          type: string
          description: A date or a range on each line, with a name if it has one.
        working_days:
          type: string
          description: A date or a range on each line, with a name if it has one.
        seen:
          type: object
          additionalProperties: {}
          writeOnly: true
          description: Refuse with 409 unless these keys still have these values.
    PatchedChannelRequest:
      type: object
      description: For a request in which a mistyped key, if it were ignored, would
        change what is done.
      properties:
        name:
          type: string
          minLength: 1
        url:
          type: string
          writeOnly: true
          minLength: 1
          description: A bot's or webhook's https URL as its service shows it, or
            an Apprise URL.
          maxLength: 10000
    PatchedConnectionRequest:
      type: object
      description: For a request in which a mistyped key, if it were ignored, would
        change what is done.
      properties:
        name:
          type: string
          minLength: 1
        url:
          type: string
          writeOnly: true
          minLength: 1
          description: A database's SQLAlchemy URL, or a file, sftp, s3, smtp, http
            or git+https one.
          maxLength: 10000
        development_url:
          type:
          - string
          - 'null'
          writeOnly: true
          minLength: 1
          description: For test runs. Null takes it away.
          maxLength: 10000
    PatchedGroupRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 150
        users:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 150
          maxItems: 5000
        seen:
          type: object
          additionalProperties: {}
          writeOnly: true
          description: Refuse with 409 unless these keys still have these values.
    PatchedMemberRequest:
      type: object
      description: Either `username` or `group` is set.
      properties:
        username:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 150
        group:
          type:
          - string
          - 'null'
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
      description: For a request in which a mistyped key, if it were ignored, would
        change what is done.
      properties:
        name:
          type: string
          minLength: 1
        slots:
          type: integer
          maximum: 1000
          minimum: 0
        all_workspaces:
          type: boolean
        workspaces:
          type: array
          items:
            type: integer
            maximum: 9007199254740992
            minimum: 1
            format: int64
          description: Those that may use it, unless `all_workspaces` may.
        task_user:
          oneOf:
          - type: string
            maxLength: 64
            pattern: ^[A-Za-z_][\w.-]*$
          - type: string
            maxLength: 0
        python:
          oneOf:
          - type: string
            maxLength: 1000
            pattern: ^/[^\n]*$
          - type: string
            maxLength: 0
        memory_mb:
          type:
          - integer
          - 'null'
          maximum: 10000000
          minimum: 32
        seen:
          type: object
          additionalProperties: {}
          writeOnly: true
          description: Refuse with 409 unless these keys still have these values.
    PatchedSecretRequest:
      type: object
      description: For a request in which a mistyped key, if it were ignored, would
        change what is done.
      properties:
        name:
          type: string
          minLength: 1
        value:
          type: string
          writeOnly: true
          minLength: 4
          maxLength: 30000
        development_value:
          type:
          - string
          - 'null'
          writeOnly: true
          minLength: 4
          description: For test runs. Null takes it away.
          maxLength: 30000
    PatchedServiceRolesRequest:
      type: object
      properties:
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
    PatchedStandingRequest:
      type: object
      properties:
        is_active:
          type: boolean
        is_site_admin:
          type: boolean
    PatchedWorkspaceRequest:
      type: object
      description: For a request in which a mistyped key, if it were ignored, would
        change what is done.
      properties:
        name:
          type: string
          minLength: 1
        timezone:
          type: string
          minLength: 1
          description: The default is UTC.
        scheduling_enabled:
          type: boolean
        parameters:
          type: object
          additionalProperties:
            type: string
        development_parameters:
          type: object
          additionalProperties:
            type: string
          description: For test runs.
        review_required:
          type: boolean
        keep_instances_days:
          type:
          - integer
          - 'null'
          maximum: 36500
          minimum: 3
          description: Null for ever.
        keep_logs_days:
          type:
          - integer
          - 'null'
          maximum: 36500
          minimum: 1
          description: Null for ever.
        archived:
          type: boolean
          description: Only a site admin changes it.
        seen:
          type: object
          additionalProperties: {}
          writeOnly: true
          description: Refuse with 409 unless these keys still have these values.
    PatchedWorkspaceRuleRequest:
      type: object
      description: For a request in which a mistyped key, if it were ignored, would
        change what is done.
      properties:
        when:
          type: array
          items:
            enum:
            - failure
            - timeout
            - slow
            - recovery
            - deadline
            - missing_upstream
            - no_worker
            - check
            type: string
            description: |-
              * `failure` - failure
              * `timeout` - timeout
              * `slow` - slow
              * `recovery` - recovery
              * `deadline` - deadline
              * `missing_upstream` - missing_upstream
              * `no_worker` - no_worker
              * `check` - check
            x-spec-enum-id: 9b05c43f2d8e3ecc
          description: Empty for every event.
        to:
          type: array
          items:
            type: string
            minLength: 1
          description: Channels' names, and `owner`.
          maxItems: 100
    PathStep:
      type: object
      properties:
        name:
          type:
          - string
          - 'null'
          description: Null for nodes that you cannot see.
        node_id:
          type:
          - integer
          - 'null'
        instance_id:
          type:
          - integer
          - 'null'
        workspace_id:
          type:
          - integer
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
        start:
          type: string
          format: date-time
        finish:
          type: string
          format: date-time
        usual_seconds:
          type:
          - number
          - 'null'
          format: double
      required:
      - finish
      - instance_id
      - name
      - node_id
      - start
      - state
      - usual_seconds
      - workspace_id
    PeekRequest:
      type: object
      properties:
        workflow:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
        data_date:
          type: string
          format: date
        source:
          type: object
          additionalProperties: true
          description: A copy node's. With `*` in its path, the first match is read.
        parameters:
          type: object
          additionalProperties:
            type: string
          description: Beside the workflow's.
        resource_group:
          type: string
          minLength: 1
      required:
      - data_date
      - source
      - workflow
    PlannedInstance:
      type: object
      properties:
        id:
          type: integer
        revision:
          type: integer
        node:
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
        scheduled_at:
          type: string
          format: date-time
        timezone:
          type: string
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
          - not_arrived
          - no_failure
          - error
          - timeout
          - stopped
          - lost
          - marked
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
            * `not_arrived` - not_arrived
            * `no_failure` - no_failure
            * `error` - error
            * `timeout` - timeout
            * `stopped` - stopped
            * `lost` - lost
            * `marked` - marked
          x-spec-enum-id: e9c26ce54e782d4f
        why:
          type:
          - string
          - 'null'
          description: Why it is left.
      required:
      - id
      - kind
      - node
      - reason
      - revision
      - scheduled_at
      - state
      - timezone
      - why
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
          - copy
          - report
          - sensor
          - http
          - check
          - for_each
          - do_while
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
            * `copy` - copy
            * `report` - report
            * `sensor` - sensor
            * `http` - http
            * `check` - check
            * `for_each` - for_each
            * `do_while` - do_while
          x-spec-enum-id: 596d2a89744fc945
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
    ProductionValue:
      type: object
      properties:
        kind:
          enum:
          - connection
          - secret
          - parameter
          type: string
          description: |-
            * `connection` - connection
            * `secret` - secret
            * `parameter` - parameter
          x-spec-enum-id: ce692742716dbba6
        name:
          type: string
      required:
      - kind
      - name
    Progress:
      type: object
      properties:
        counts:
          type: object
          additionalProperties:
            type: integer
          description: By state.
        total:
          type: integer
      required:
      - counts
      - total
    Provider:
      type: object
      properties:
        name:
          type: string
        connected:
          type: boolean
          description: Whether the user can sign in through it.
      required:
      - connected
      - name
    ProviderSignInRequest:
      type: object
      properties:
        next:
          type: string
          minLength: 1
          default: /
          description: The page to return to.
          maxLength: 2000
        invitation:
          type: string
          minLength: 1
          description: The token of an invitation to accept.
          maxLength: 200
    PublishPreview:
      type: object
      properties:
        replaces:
          type: integer
        commit:
          type: string
          description: What the repository would be pinned to, if any.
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
      - commit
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
        commit:
          type: string
          description: Refuse unless the repository's ref still stands at this commit.
          maxLength: 64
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
        review:
          type: boolean
          description: Refuse if review is not required, and it would go live at once.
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
    Redirect:
      type: object
      properties:
        url:
          type: string
          description: Where to send the browser.
      required:
      - url
    RejectionRequest:
      type: object
      properties:
        comment:
          type: string
          maxLength: 2000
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
    Remedy:
      type: object
      properties:
        action:
          enum:
          - rerun
          - mark_succeeded
          - stop
          - freeze
          - unfreeze
          - release
          - release_clock
          - set_priority
          type: string
          description: |-
            * `rerun` - rerun
            * `mark_succeeded` - mark_succeeded
            * `stop` - stop
            * `freeze` - freeze
            * `unfreeze` - unfreeze
            * `release` - release
            * `release_clock` - release_clock
            * `set_priority` - set_priority
          x-spec-enum-id: 33b571896f5c49c3
        instances:
          type: array
          items:
            type: integer
        dependencies:
          type: array
          items:
            type: integer
      required:
      - action
      - dependencies
      - instances
    Report:
      type: object
      properties:
        to:
          type: array
          items:
            type: string
        cc:
          type: array
          items:
            type: string
        subject:
          type: string
        text:
          type: string
        tables:
          type: array
          items:
            $ref: '#/components/schemas/ReportTable'
        fate:
          enum:
          - sent
          - empty
          - held
          type: string
          description: |-
            * `sent` - sent
            * `empty` - empty
            * `held` - held
          x-spec-enum-id: fb4ed86d45a98beb
      required:
      - cc
      - fate
      - subject
      - tables
      - text
      - to
    ReportTable:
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
        name:
          type: string
        shown:
          type: boolean
        attachment:
          type:
          - string
          - 'null'
      required:
      - attachment
      - columns
      - name
      - row_count
      - rows
      - shown
    RerunRequest:
      type: object
      properties:
        revision:
          type: integer
          maximum: 9007199254740992
          minimum: 1
          format: int64
          description: Refuse if the instance has changed since this.
    ResetLink:
      type: object
      properties:
        token:
          type: string
          description: The link is `/reset-password#` and this.
        expires_at:
          type: string
          format: date-time
      required:
      - expires_at
      - token
    ResetOffer:
      type: object
      properties:
        username:
          type: string
      required:
      - username
    ResetRequest:
      type: object
      properties:
        token:
          type: string
          minLength: 1
          maxLength: 200
        password:
          type: string
          writeOnly: true
          minLength: 1
          maxLength: 1000
      required:
      - password
      - token
    ResourceGroup:
      type: object
      description: For a request in which a mistyped key, if it were ignored, would
        change what is done.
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
        all_workspaces:
          type: boolean
        workspaces:
          type: array
          items:
            type: integer
            maximum: 9007199254740992
            minimum: 1
            format: int64
          description: Those that may use it, unless `all_workspaces` may.
        task_user:
          oneOf:
          - type: string
            maxLength: 64
            pattern: ^[A-Za-z_][\w.-]*$
          - type: string
            maxLength: 0
        python:
          oneOf:
          - type: string
            maxLength: 1000
            pattern: ^/[^\n]*$
          - type: string
            maxLength: 0
        memory_mb:
          type:
          - integer
          - 'null'
          maximum: 10000000
          minimum: 32
        used:
          type: integer
          readOnly: true
          description: Slots in use.
        workers:
          type: array
          items:
            $ref: '#/components/schemas/Worker'
          readOnly: true
          description: The live ones that serve it.
      required:
      - id
      - name
      - slots
      - used
      - workers
    ResourceGroupRequest:
      type: object
      description: For a request in which a mistyped key, if it were ignored, would
        change what is done.
      properties:
        name:
          type: string
          minLength: 1
        slots:
          type: integer
          maximum: 1000
          minimum: 0
        all_workspaces:
          type: boolean
        workspaces:
          type: array
          items:
            type: integer
            maximum: 9007199254740992
            minimum: 1
            format: int64
          description: Those that may use it, unless `all_workspaces` may.
        task_user:
          oneOf:
          - type: string
            maxLength: 64
            pattern: ^[A-Za-z_][\w.-]*$
          - type: string
            maxLength: 0
        python:
          oneOf:
          - type: string
            maxLength: 1000
            pattern: ^/[^\n]*$
          - type: string
            maxLength: 0
        memory_mb:
          type:
          - integer
          - 'null'
          maximum: 10000000
          minimum: 32
        seen:
          type: object
          additionalProperties: {}
          writeOnly: true
          description: Refuse with 409 unless these keys still have these values.
      required:
      - name
      - slots
    Review:
      type: object
      properties:
        id:
          type: integer
        workflow_id:
          type: integer
        workflow:
          type: string
        status:
          enum:
          - pending
          - approved
          - rejected
          - withdrawn
          - outdated
          type: string
          description: |-
            * `pending` - pending
            * `approved` - approved
            * `rejected` - rejected
            * `withdrawn` - withdrawn
            * `outdated` - outdated
          x-spec-enum-id: f533590c960efee7
        message:
          type: string
        replaces:
          type: integer
          description: The version that it is to replace; 0 for none.
        rolls_back_to:
          type:
          - integer
          - 'null'
        run_expired:
          type: boolean
        unfrozen:
          enum:
          - run
          - expire
          - ''
          type: string
          description: "* `run` - run\n* `expire` - expire\n* `` - "
          x-spec-enum-id: 2dec084458f8e8cf
        requested_by:
          type: string
        requested_at:
          type: string
          format: date-time
        comment:
          type: string
        decided_by:
          type:
          - string
          - 'null'
        decided_at:
          type:
          - string
          - 'null'
          format: date-time
      required:
      - comment
      - decided_at
      - decided_by
      - id
      - message
      - replaces
      - requested_at
      - requested_by
      - rolls_back_to
      - run_expired
      - status
      - unfrozen
      - workflow
      - workflow_id
    ReviewDetail:
      type: object
      properties:
        id:
          type: integer
        workflow_id:
          type: integer
        workflow:
          type: string
        status:
          enum:
          - pending
          - approved
          - rejected
          - withdrawn
          - outdated
          type: string
          description: |-
            * `pending` - pending
            * `approved` - approved
            * `rejected` - rejected
            * `withdrawn` - withdrawn
            * `outdated` - outdated
          x-spec-enum-id: f533590c960efee7
        message:
          type: string
        replaces:
          type: integer
          description: The version that it is to replace; 0 for none.
        rolls_back_to:
          type:
          - integer
          - 'null'
        run_expired:
          type: boolean
        unfrozen:
          enum:
          - run
          - expire
          - ''
          type: string
          description: "* `run` - run\n* `expire` - expire\n* `` - "
          x-spec-enum-id: 2dec084458f8e8cf
        requested_by:
          type: string
        requested_at:
          type: string
          format: date-time
        comment:
          type: string
        decided_by:
          type:
          - string
          - 'null'
        decided_at:
          type:
          - string
          - 'null'
          format: date-time
        differences:
          type: array
          items:
            $ref: '#/components/schemas/Difference'
      required:
      - comment
      - decided_at
      - decided_by
      - differences
      - id
      - message
      - replaces
      - requested_at
      - requested_by
      - rolls_back_to
      - run_expired
      - status
      - unfrozen
      - workflow
      - workflow_id
    RootCause:
      type: object
      properties:
        why:
          type: array
          items:
            $ref: '#/components/schemas/Cause'
        count:
          type: integer
          description: Instances of its node that have the same cause.
        distance:
          type: integer
        instance:
          oneOf:
          - $ref: '#/components/schemas/Instance'
          - type: 'null'
          description: Null in a workspace you cannot see.
        log_tail:
          type: string
        path:
          type: array
          items:
            type:
            - string
            - 'null'
          description: The nodes between, from the root down. Null stands for any
            that are not named.
        remedy:
          oneOf:
          - $ref: '#/components/schemas/Remedy'
          - type: 'null'
          description: A request for `actions/`.
      required:
      - count
      - distance
      - instance
      - log_tail
      - path
      - remedy
      - why
    Round:
      type: object
      properties:
        offset:
          type: integer
          description: From 0.
        item:
          type:
          - string
          - 'null'
          description: Of a `for_each`.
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
        instances:
          type: array
          items:
            $ref: '#/components/schemas/Instance'
          description: Empty until the round starts.
      required:
      - finished_at
      - instances
      - item
      - offset
      - started_at
      - state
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
          - copy
          - report
          - sensor
          - http
          - check
          - for_each
          - do_while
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
            * `copy` - copy
            * `report` - report
            * `sensor` - sensor
            * `http` - http
            * `check` - check
            * `for_each` - for_each
            * `do_while` - do_while
          x-spec-enum-id: 596d2a89744fc945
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
    Secret:
      type: object
      description: For a request in which a mistyped key, if it were ignored, would
        change what is done.
      properties:
        id:
          type: integer
          readOnly: true
        name:
          type: string
        has_development_value:
          type: boolean
          readOnly: true
      required:
      - has_development_value
      - id
      - name
    SecretRequest:
      type: object
      description: For a request in which a mistyped key, if it were ignored, would
        change what is done.
      properties:
        name:
          type: string
          minLength: 1
        value:
          type: string
          writeOnly: true
          minLength: 4
          maxLength: 30000
        development_value:
          type:
          - string
          - 'null'
          writeOnly: true
          minLength: 4
          description: For test runs. Null takes it away.
          maxLength: 30000
      required:
      - name
      - value
    Service:
      type: object
      properties:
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
        id:
          type: integer
        username:
          type: string
      required:
      - id
      - roles
      - username
    Session:
      type: object
      properties:
        user:
          oneOf:
          - $ref: '#/components/schemas/User'
          - type: 'null'
        provider:
          oneOf:
          - $ref: '#/components/schemas/Provider'
          - type: 'null'
          description: The OpenID provider, if any.
      required:
      - provider
      - user
    Share:
      type: object
      properties:
        id:
          type: integer
          readOnly: true
          description: The node's.
        node:
          type: string
          readOnly: true
        workspaces:
          type: array
          items:
            type: string
          description: By name.
          maxItems: 1000
      required:
      - id
      - node
      - workspaces
    ShareRequest:
      type: object
      properties:
        seen:
          type: object
          additionalProperties: {}
          writeOnly: true
          description: Refuse with 409 unless these keys still have these values.
        workspaces:
          type: array
          items:
            type: string
            minLength: 1
          description: By name.
          maxItems: 1000
      required:
      - workspaces
    SharedNode:
      type: object
      description: What one needs to know to depend on a node.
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
          readOnly: true
        type:
          enum:
          - shell
          - python
          - sql
          - assignment
          - branch
          - merge
          - virtual
          - copy
          - report
          - sensor
          - http
          - check
          - for_each
          - do_while
          type: string
          description: |-
            * `shell` - shell
            * `python` - python
            * `sql` - sql
            * `assignment` - assignment
            * `branch` - branch
            * `merge` - merge
            * `virtual` - virtual
            * `copy` - copy
            * `report` - report
            * `sensor` - sensor
            * `http` - http
            * `check` - check
            * `for_each` - for_each
            * `do_while` - do_while
          x-spec-enum-id: 596d2a89744fc945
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
        owner:
          type: string
      required:
      - branches
      - id
      - name
      - outputs
      - owner
      - reference
      - schedule_summary
      - type
      - workflow
      - workflow_id
    SignInRequest:
      type: object
      properties:
        username:
          type: string
          minLength: 1
          maxLength: 150
        password:
          type: string
          writeOnly: true
          minLength: 1
          maxLength: 1000
      required:
      - password
      - username
    Slots:
      type: object
      properties:
        name:
          type: string
        slots:
          type: integer
        used:
          type: integer
        queued:
          type: integer
        workers:
          type: integer
      required:
      - name
      - queued
      - slots
      - used
      - workers
    SlowNode:
      type: object
      properties:
        node_id:
          type: integer
        node:
          type: string
        workflow:
          type: string
        seconds:
          type: number
          format: double
        seconds_yesterday:
          type:
          - number
          - 'null'
          format: double
      required:
      - node
      - node_id
      - seconds
      - seconds_yesterday
      - workflow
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
          - copy
          - report
          - sensor
          - http
          - check
          - for_each
          - do_while
          type: string
          description: |-
            * `shell` - shell
            * `python` - python
            * `sql` - sql
            * `assignment` - assignment
            * `branch` - branch
            * `merge` - merge
            * `virtual` - virtual
            * `copy` - copy
            * `report` - report
            * `sensor` - sensor
            * `http` - http
            * `check` - check
            * `for_each` - for_each
            * `do_while` - do_while
          x-spec-enum-id: 596d2a89744fc945
        owner:
          type: string
        workspace_id:
          type: integer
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
          - not_arrived
          - no_failure
          - error
          - timeout
          - stopped
          - lost
          - marked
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
            * `not_arrived` - not_arrived
            * `no_failure` - no_failure
            * `error` - error
            * `timeout` - timeout
            * `stopped` - stopped
            * `lost` - lost
            * `marked` - marked
          x-spec-enum-id: e9c26ce54e782d4f
        wait:
          enum:
          - upstream
          - time
          - retry
          - look
          - turn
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
            * `look` - look
            * `turn` - turn
            * `slot` - slot
            * `worker` - worker
          x-spec-enum-id: 182851e5abb3f571
        progress:
          type:
          - string
          - 'null'
          description: Such as "3 of 10 rounds".
        branches:
          type:
          - array
          - 'null'
          items:
            type: string
          description: The branches that it chose.
        attempt_count:
          type: integer
        queued_at:
          type:
          - string
          - 'null'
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
      - owner
      - progress
      - queued_at
      - reason
      - revision
      - scheduled_at
      - started_at
      - state
      - timezone
      - wait
      - workflow
      - workflow_id
      - workspace_id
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
        production_values:
          type: array
          items:
            $ref: '#/components/schemas/ProductionValue'
          description: It uses these for want of development values, or is refused.
        decisions:
          type: array
          items:
            $ref: '#/components/schemas/Decision'
        missing_inputs:
          type: array
          items:
            $ref: '#/components/schemas/MissingInput'
        has_reports:
          type: boolean
      required:
      - decisions
      - has_reports
      - left_out
      - missing_inputs
      - nodes
      - problems
      - production_values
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
    Token:
      type: object
      properties:
        id:
          type: integer
        name:
          type: string
        username:
          type: string
        created_at:
          type: string
          format: date-time
        expires_at:
          type: string
          format: date-time
        last_used_at:
          type:
          - string
          - 'null'
          format: date-time
        expired:
          type: boolean
          readOnly: true
      required:
      - created_at
      - expired
      - expires_at
      - id
      - last_used_at
      - name
      - username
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
    Unconverted:
      type: object
      properties:
        file:
          type: string
        message:
          type: string
      required:
      - file
      - message
    Undecided:
      type: object
      properties:
        id:
          type: integer
        node:
          type:
          - string
          - 'null'
          description: Null in a workspace you cannot see.
        branches:
          type: array
          items:
            type: string
        date_count:
          type: integer
        first_data_date:
          type: string
          format: date
      required:
      - branches
      - date_count
      - first_data_date
      - id
      - node
    UnrecordedInput:
      type: object
      properties:
        node:
          type: string
        name:
          type: string
        reference:
          type: string
        date_count:
          type: integer
      required:
      - date_count
      - name
      - node
      - reference
    UsableGroup:
      type: object
      properties:
        name:
          type: string
        slots:
          type: integer
        memory_mb:
          type:
          - integer
          - 'null'
      required:
      - memory_mb
      - name
      - slots
    User:
      type: object
      properties:
        id:
          type: integer
          readOnly: true
        username:
          type: string
          pattern: ^[\w.@+-]+$
          maxLength: 150
        is_site_admin:
          type: boolean
          default: false
        is_active:
          type: boolean
          readOnly: true
          title: Active
          description: Designates whether this user should be treated as active. Unselect
            this instead of deleting accounts.
        has_password:
          type: boolean
          readOnly: true
        last_login:
          type:
          - string
          - 'null'
          format: date-time
          readOnly: true
      required:
      - has_password
      - id
      - is_active
      - last_login
      - username
    UserRequest:
      type: object
      properties:
        username:
          type: string
          minLength: 1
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
          - secret
          type: string
          description: |-
            * `built-in` - built-in
            * `workspace` - workspace
            * `workflow` - workflow
            * `parameter` - parameter
            * `input` - input
            * `secret` - secret
          x-spec-enum-id: 6de762aac46aa2c0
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
        commit:
          type: string
          description: What its repository is pinned to, if it has one.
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
      - commit
      - message
      - number
      - published_at
      - published_by
    VersionDetail:
      type: object
      properties:
        number:
          type: integer
        commit:
          type: string
          description: What its repository is pinned to, if it has one.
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
      - commit
      - document
      - message
      - number
      - published_at
      - published_by
    Webhook:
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
        parameters:
          type: array
          items:
            type: string
        problem:
          type:
          - string
          - 'null'
          description: Why it cannot start a run now.
        created_by:
          type: string
        created_at:
          type: string
          format: date-time
        last_run_at:
          type:
          - string
          - 'null'
          format: date-time
      required:
      - created_at
      - created_by
      - id
      - last_run_at
      - name
      - parameters
      - problem
      - workflow
      - workflow_id
    WebhookRun:
      type: object
      properties:
        id:
          type: integer
          description: It is this backfill's id too.
        workflow:
          type: string
        data_date:
          type: string
          format: date
        created_at:
          type: string
          format: date-time
        status:
          enum:
          - running
          - paused
          - halted
          - blocked
          - failed
          - succeeded
          - cancelled
          type: string
          description: |-
            * `running` - running
            * `paused` - paused
            * `halted` - halted
            * `blocked` - blocked
            * `failed` - failed
            * `succeeded` - succeeded
            * `cancelled` - cancelled
          x-spec-enum-id: 5c075c73ddcb240c
        finished:
          type: boolean
          description: It succeeded, failed or was cancelled.
        nodes:
          type: array
          items:
            $ref: '#/components/schemas/WebhookRunNode'
        status_url:
          type: string
          description: GET it with the same token.
        page_url:
          type: string
          description: For a member of the workspace.
      required:
      - created_at
      - data_date
      - finished
      - id
      - nodes
      - page_url
      - status
      - status_url
      - workflow
    WebhookRunNode:
      type: object
      properties:
        name:
          type: string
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
          type:
          - string
          - 'null'
      required:
      - name
      - reason
      - state
    Worker:
      type: object
      properties:
        name:
          type: string
        running:
          type: integer
          description: Attempts, of any group.
        concurrency:
          type:
          - integer
          - 'null'
        task_user:
          type: string
        seen_at:
          type: string
          format: date-time
        problem:
          type:
          - string
          - 'null'
          description: Why it cannot run this group's code.
      required:
      - concurrency
      - name
      - problem
      - running
      - seen_at
      - task_user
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
      description: For a request in which a mistyped key, if it were ignored, would
        change what is done.
      properties:
        id:
          type: integer
          readOnly: true
        name:
          type: string
        timezone:
          type: string
          description: The default is UTC.
        scheduling_enabled:
          type: boolean
        parameters:
          type: object
          additionalProperties:
            type: string
        development_parameters:
          type: object
          additionalProperties:
            type: string
          description: For test runs.
        review_required:
          type: boolean
        keep_instances_days:
          type:
          - integer
          - 'null'
          maximum: 36500
          minimum: 3
          description: Null for ever.
        keep_logs_days:
          type:
          - integer
          - 'null'
          maximum: 36500
          minimum: 1
          description: Null for ever.
        archived:
          type: boolean
          description: Only a site admin changes it.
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
      description: For a request in which a mistyped key, if it were ignored, would
        change what is done.
      properties:
        name:
          type: string
          minLength: 1
        timezone:
          type: string
          minLength: 1
          description: The default is UTC.
        scheduling_enabled:
          type: boolean
        parameters:
          type: object
          additionalProperties:
            type: string
        development_parameters:
          type: object
          additionalProperties:
            type: string
          description: For test runs.
        review_required:
          type: boolean
        keep_instances_days:
          type:
          - integer
          - 'null'
          maximum: 36500
          minimum: 3
          description: Null for ever.
        keep_logs_days:
          type:
          - integer
          - 'null'
          maximum: 36500
          minimum: 1
          description: Null for ever.
        archived:
          type: boolean
          description: Only a site admin changes it.
        seen:
          type: object
          additionalProperties: {}
          writeOnly: true
          description: Refuse with 409 unless these keys still have these values.
      required:
      - name
    WorkspaceRule:
      type: object
      description: For a request in which a mistyped key, if it were ignored, would
        change what is done.
      properties:
        id:
          type: integer
          readOnly: true
        when:
          type: array
          items:
            enum:
            - failure
            - timeout
            - slow
            - recovery
            - deadline
            - missing_upstream
            - no_worker
            - check
            type: string
            description: |-
              * `failure` - failure
              * `timeout` - timeout
              * `slow` - slow
              * `recovery` - recovery
              * `deadline` - deadline
              * `missing_upstream` - missing_upstream
              * `no_worker` - no_worker
              * `check` - check
            x-spec-enum-id: 9b05c43f2d8e3ecc
          description: Empty for every event.
        to:
          type: array
          items:
            type: string
          description: Channels' names, and `owner`.
          maxItems: 100
      required:
      - id
      - to
    WorkspaceRuleRequest:
      type: object
      description: For a request in which a mistyped key, if it were ignored, would
        change what is done.
      properties:
        when:
          type: array
          items:
            enum:
            - failure
            - timeout
            - slow
            - recovery
            - deadline
            - missing_upstream
            - no_worker
            - check
            type: string
            description: |-
              * `failure` - failure
              * `timeout` - timeout
              * `slow` - slow
              * `recovery` - recovery
              * `deadline` - deadline
              * `missing_upstream` - missing_upstream
              * `no_worker` - no_worker
              * `check` - check
            x-spec-enum-id: 9b05c43f2d8e3ecc
          description: Empty for every event.
        to:
          type: array
          items:
            type: string
            minLength: 1
          description: Channels' names, and `owner`.
          maxItems: 100
      required:
      - to
  securitySchemes:
    cookieAuth:
      type: apiKey
      in: cookie
      name: tidewheel_session
    tokenAuth:
      type: http
      scheme: bearer
